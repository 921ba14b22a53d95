package xscream.regex;

import java.util.List;

/** The meaning of a pattern, without its spelling. */
sealed interface Expression {
  int UNBOUNDED = Integer.MAX_VALUE;

  /** One character of a set. */
  record OneOf(CodePointSet set) implements Expression {}

  /** Each part in turn. */
  record Sequence(List<Expression> parts) implements Expression {}

  /** Any one of at least two branches. */
  record Choice(List<Expression> branches) implements Expression {}

  /** The body from {@code min} to {@code max} times. */
  record Repeat(Expression body, int min, int max) implements Expression {}
}
