package xscream.xsd;

import java.util.Optional;
import xscream.schema.ComplexType;
import xscream.schema.Derivation;
import xscream.schema.Facets.Bound;
import xscream.schema.Schema;
import xscream.schema.SchemaException.Problem;
import xscream.schema.SimpleType;
import xscream.schema.Type;
import xscream.value.Value;
import xscream.value.ValueReader;

/** The constraints on components that Xerces leaves out, or checks too leniently. */
final class ModelRules {
  private final Schema schema;
  private final ValueReader values;

  private ModelRules(Schema schema) {
    this.schema = schema;
    this.values = new ValueReader(schema);
  }

  static void check(Schema schema) {
    ModelRules rules = new ModelRules(schema);
    rules.values.checkAll();
    Problems.throwAny(schema.types().stream().flatMap(type -> rules.check(type).stream()).toList());
  }

  private Optional<Problem> check(Type type) {
    return type instanceof SimpleType simple ? emptyRange(simple) : lostValue((ComplexType) type);
  }

  private Optional<Problem> lostValue(ComplexType type) {
    if (type.derivation() == Derivation.RESTRICTION
        && type.content() instanceof ComplexType.Empty
        && schema.type(type.base()) instanceof ComplexType base
        && base.content() instanceof ComplexType.Simple) {
      String message =
          "empty content cannot restrict simple content [derivation-ok-restriction.5.3]";
      return Optional.of(new Problem(type.origin().location(), message));
    }
    return Optional.empty();
  }

  /**
   * Xerces asks only that a bound be a value of the base, so it may exclude the base's last one.
   */
  private Optional<Problem> emptyRange(SimpleType type) {
    if (type.facets().min().isEmpty() || type.facets().max().isEmpty()) {
      return Optional.empty();
    }
    Bound min = type.facets().min().get();
    Bound max = type.facets().max().get();
    if (min.inclusive() == max.inclusive()
        || !same(values.bound(type, min).value(), values.bound(type, max).value())) {
      return Optional.empty();
    }
    Bound exclusive = min.inclusive() ? max : min;
    String rule =
        min.inclusive()
            ? "minInclusive-less-than-maxExclusive"
            : "minExclusive-less-than-maxInclusive";
    String message = "the bound '" + exclusive.value().text() + "' leaves no value [" + rule + "]";
    return Optional.of(new Problem(exclusive.value().location(), message));
  }

  private static boolean same(Value a, Value b) {
    if (a instanceof Value.Decimal x && b instanceof Value.Decimal y) {
      return x.value().compareTo(y.value()) == 0;
    }
    return a.equals(b);
  }
}
