package xscream.emit;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import xscream.emit.Expr.Fields;
import xscream.identity.NameTest;
import xscream.identity.NodePath;
import xscream.identity.XPaths;
import xscream.plan.Namespaces;
import xscream.schema.Element;
import xscream.schema.IdentityConstraint;
import xscream.schema.Literal;
import xscream.schema.Name;

/** Keys, keyrefs and uniques as xs_identity. */
final class IdentityRows {
  private final Namespaces namespaces;
  private final Tables tables;
  private final Map<Name, Integer> keys = new HashMap<>();

  IdentityRows(Namespaces namespaces, Tables tables) {
    this.namespaces = namespaces;
    this.tables = tables;
  }

  Optional<Expr.Address> of(Element element) {
    return tables.identities.intern(element.identityConstraints().stream().map(this::row).toList());
  }

  private Expr row(IdentityConstraint constraint) {
    List<Expr> fields =
        constraint.fields().stream().map(field -> xpath(field, XPaths.field(field))).toList();
    return new Fields()
        .set("name", Expr.text(constraint.name().local()))
        .set("kind", Expr.constant("XS_", constraint.kind()))
        .set(
            "key",
            keys.computeIfAbsent(constraint.refer().orElse(constraint.name()), name -> keys.size())
                .intValue())
        .set("selector", xpath(constraint.selector(), XPaths.selector(constraint.selector())))
        .set("field_count", fields.size())
        .set("fields", tables.xpaths.intern(fields))
        .source(constraint.location())
        .braces();
  }

  private Expr xpath(Literal source, List<NodePath> paths) {
    return new Fields()
        .set("source", Expr.text(source.text().strip()))
        .set("count", paths.size())
        .set("paths", tables.paths.intern(paths.stream().map(this::path).toList()))
        .braces();
  }

  private Expr path(NodePath path) {
    return new Fields()
        .set("any_depth", path.anyDepth())
        .set("step_count", path.steps().size())
        .set("steps", tables.nameTests.intern(path.steps().stream().map(this::test).toList()))
        .set("attribute", path.attribute().map(test -> tables.nameTests.intern(test(test))))
        .braces();
  }

  private Expr test(NameTest test) {
    return new Fields()
        .set(
            "ns",
            test.namespace()
                .map(uri -> Expr.number(namespaces.of(uri)))
                .orElse(Expr.token("XS_ANY_NAMESPACE")))
        .set("local", test.local().map(Expr::text))
        .braces();
  }
}
