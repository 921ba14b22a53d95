package xscream.emit;

import java.util.List;
import java.util.Optional;
import xscream.emit.Expr.Fields;
import xscream.identity.NameTest;
import xscream.identity.NodePath;
import xscream.tables.IdentityRow;
import xscream.tables.Namespaces;

/** Keys, keyrefs and uniques as xs_identity. */
final class IdentityRows {
  private final Namespaces namespaces;
  private final Tables tables;

  IdentityRows(Namespaces namespaces, Tables tables) {
    this.namespaces = namespaces;
    this.tables = tables;
  }

  Optional<Expr.Address> of(List<IdentityRow> identities) {
    return tables.identities.intern(identities.stream().map(this::row).toList());
  }

  private Expr row(IdentityRow identity) {
    return new Fields()
        .set("name", Expr.string(identity.name()))
        .set("kind", Expr.constant("XS_", identity.kind()))
        .set("key", identity.key())
        .set("selector", xpath(identity.selector()))
        .set("field_count", identity.fields().size())
        .set("fields", tables.xpaths.intern(identity.fields().stream().map(this::xpath).toList()))
        .set("source", identity.source().map(Expr::literal))
        .braces();
  }

  private Expr xpath(IdentityRow.Xpath xpath) {
    return new Fields()
        .set("source", Expr.string(xpath.source()))
        .set("count", xpath.paths().size())
        .set("paths", tables.paths.intern(xpath.paths().stream().map(this::path).toList()))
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
    return nameTest(namespaces, test);
  }

  static Expr nameTest(Namespaces namespaces, NameTest test) {
    return new Fields()
        .set(
            "ns",
            test.namespace()
                .map(uri -> Expr.number(namespaces.of(uri)))
                .orElse(Expr.token("XS_ANY_NAMESPACE")))
        .set("local", test.local().map(Expr::string))
        .braces();
  }
}
