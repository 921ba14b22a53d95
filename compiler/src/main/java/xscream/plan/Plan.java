package xscream.plan;

import xscream.binding.Binding;

/** All that is decided about a parser before any of it is spelled. */
public record Plan(
    Mode mode, Binding binding, Namespaces namespaces, DirectPlan direct, boolean parallel) {
  public Plan(Mode mode, Binding binding, DirectPlan direct, boolean parallel) {
    this(mode, binding, new Namespaces(binding.scope()), direct, parallel);
  }

  /** False for a parser that checks only well-formedness and namespaces. */
  public boolean validates() {
    return !binding.schema().documents().isEmpty();
  }
}
