package xscream.regex;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import xscream.regex.Automaton.Accept;
import xscream.regex.Automaton.Fork;
import xscream.regex.Automaton.Nfa;
import xscream.regex.Automaton.Node;
import xscream.regex.Automaton.Take;
import xscream.regex.Expression.Choice;
import xscream.regex.Expression.OneOf;
import xscream.regex.Expression.Repeat;
import xscream.regex.Expression.Sequence;

/** Thompson's construction. It works backwards, so that each node's successor already exists. */
final class Thompson {
  /** The runtime numbers nodes in 16 bits. */
  static final int MAX_NODES = 65_535;

  private final List<Node> nodes = new ArrayList<>(List.of(new Accept()));
  private final Classifier classifier;

  private Thompson(Classifier classifier) {
    this.classifier = classifier;
  }

  static Nfa build(Expression expression) {
    Set<CodePointSet> sets = new LinkedHashSet<>();
    collectSets(expression, sets);
    var builder = new Thompson(new Classifier(sets));
    int start = builder.prepend(expression, 0);
    return new Nfa(builder.classifier.alphabet(), List.copyOf(builder.nodes), start);
  }

  private static void collectSets(Expression expression, Set<CodePointSet> sets) {
    if (expression instanceof OneOf one) {
      sets.add(one.set());
    } else if (expression instanceof Sequence sequence) {
      sequence.parts().forEach(part -> collectSets(part, sets));
    } else if (expression instanceof Choice choice) {
      choice.branches().forEach(branch -> collectSets(branch, sets));
    } else {
      collectSets(((Repeat) expression).body(), sets);
    }
  }

  /** The node that matches the expression and goes on at {@code next}. */
  private int prepend(Expression expression, int next) {
    if (expression instanceof OneOf one) {
      return add(new Take(classifier.classes(one.set()), next));
    } else if (expression instanceof Sequence sequence) {
      return prependSequence(sequence.parts(), next);
    } else if (expression instanceof Choice choice) {
      return prependChoice(choice.branches(), next);
    }
    return prependRepeat((Repeat) expression, next);
  }

  private int prependSequence(List<Expression> parts, int next) {
    int start = next;
    for (int i = parts.size() - 1; i >= 0; i--) {
      start = prepend(parts.get(i), start);
    }
    return start;
  }

  private int prependChoice(List<Expression> branches, int next) {
    int start = prepend(branches.get(0), next);
    for (Expression branch : branches.subList(1, branches.size())) {
      start = add(new Fork(start, prepend(branch, next)));
    }
    return start;
  }

  private int prependRepeat(Repeat repeat, int next) {
    int start = next;
    int required = repeat.min();
    if (repeat.max() == Expression.UNBOUNDED) {
      int loop = add(new Fork(next, next));
      int body = prepend(repeat.body(), loop);
      nodes.set(loop, new Fork(body, next));
      start = required == 0 ? loop : body;
      required--;
    } else {
      // Each optional copy skips all that follow, as in (x(x)?)?, which keeps sets of nodes small.
      for (int i = repeat.min(); i < repeat.max(); i++) {
        start = add(new Fork(prepend(repeat.body(), start), next));
      }
    }
    return prependCopies(repeat.body(), required, start);
  }

  private int prependCopies(Expression body, int count, int next) {
    int start = next;
    for (int i = 0; i < count; i++) {
      start = prepend(body, start);
      if (start == next) {
        break; // An empty body adds no nodes, so the cap would not end a huge count.
      }
    }
    return start;
  }

  private int add(Node node) {
    if (nodes.size() == MAX_NODES) {
      throw new RegexException(
          "the pattern is too large: with its counts written out, it needs more than "
              + MAX_NODES
              + " states; the facet maxLength limits a length at no cost");
    }
    nodes.add(node);
    return nodes.size() - 1;
  }
}
