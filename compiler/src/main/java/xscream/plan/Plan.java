package xscream.plan;

import xscream.binding.Binding;
import xscream.tables.Namespaces;
import xscream.tables.SchemaTables;

/** All that is decided about a parser before any of it is spelled. */
public record Plan(
    Mode mode, Binding binding, SchemaTables tables, DirectPlan direct, boolean parallel) {
  public Plan(Mode mode, Binding binding, DirectPlan direct, boolean parallel) {
    this(mode, binding, SchemaTables.of(binding), direct, parallel);
  }

  public Namespaces namespaces() {
    return tables.namespaces();
  }
}
