package xscream.value;

import java.util.List;
import xscream.schema.Builtin;
import xscream.schema.Schema;
import xscream.schema.SimpleType;

/**
 * A value without its spelling: two keys are equal exactly if XML Schema holds their values equal.
 *
 * @param space the primitive type, since no two share a value; ANY_SIMPLE_TYPE for a list
 */
record ValueKey(Builtin space, Object canonical) {
  static ValueKey of(Constant constant, Schema schema) {
    if (constant.value() instanceof Value.Items list) {
      return new ValueKey(
          Builtin.ANY_SIMPLE_TYPE, list.items().stream().map(item -> of(item, schema)).toList());
    }
    var atomic = (SimpleType.Atomic) schema.simpleType(constant.type()).variety();
    return new ValueKey(atomic.builtin().primitive(), canonicalize(constant.value()));
  }

  private static Object canonicalize(Value value) {
    if (value instanceof Value.Decimal decimal) {
      return decimal.value().stripTrailingZeros();
    } else if (value instanceof Value.Floating floating) {
      return floating.value() == 0 ? 0.0 : floating.value();
    } else if (value instanceof Value.Moment moment) {
      return List.of(moment.zone().isPresent(), Timeline.instant(moment).stripTrailingZeros());
    } else if (value instanceof Value.Duration duration) {
      return Durations.lengths(duration);
    }
    return value;
  }
}
