package xscream.binding;

import java.util.List;
import java.util.Optional;
import xscream.schema.ComplexType;
import xscream.schema.TypeId;

/**
 * The struct of a complex type, which the type's restrictions share.
 *
 * @param base the type whose struct it starts with
 * @param fields its own, in document order; those of one array are neighbours
 * @param order for an xs:all, the member that holds each child's place in the document
 */
public record Struct(
    ComplexType owner, Optional<Base> base, List<Field> fields, Optional<String> order) {
  /** An embedded struct. */
  public record Base(String member, TypeId type) {}
}
