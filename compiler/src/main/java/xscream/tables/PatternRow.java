package xscream.tables;

import xscream.regex.Automaton;
import xscream.schema.Literal;
import xscream.schema.Texts;
import xscream.value.ValueReader;

/**
 * A pattern.
 *
 * @param source its whole text, which tells it from all others
 */
public record PatternRow(String source, Automaton automaton) {
  private static final int LONGEST_LABEL = 120;

  public static PatternRow of(ValueReader values, Literal pattern) {
    return new PatternRow(pattern.text(), values.automaton(pattern));
  }

  /** What messages show of it. */
  public String label() {
    return Texts.shortened(source, LONGEST_LABEL);
  }
}
