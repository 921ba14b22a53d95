package xscream.binding;

import java.util.Optional;
import java.util.OptionalInt;
import xscream.schema.Schema;
import xscream.schema.TypeId;
import xscream.schema.ValueConstraint;

/**
 * A place in a struct, or in the items of one of its arrays.
 *
 * @param member its name in its container; for a plain array, where each item is the value, the
 *     array's
 * @param declaration what it holds; empty for simple content and for the attributes of a wildcard
 * @param type the type that decides its C type; xs:anyType where none does
 * @param has the member that says whether it is present
 * @param nil the member that says whether it is nil
 * @param rank in an xs:all, its index in the member {@link Struct#order}
 */
public record Field(
    Role role,
    String member,
    Optional<Declaration> declaration,
    TypeId type,
    Form form,
    Optional<Array> array,
    Optional<String> has,
    Optional<String> nil,
    OptionalInt rank,
    Remarks remarks) {

  /** What part of an element it holds. */
  public enum Role {
    ATTRIBUTE,
    ANY_ATTRIBUTES,
    VALUE,
    TEXT,
    ELEMENT
  }

  /** How it holds it. */
  public enum Form {
    INLINE,
    POINTER,
    ANY
  }

  /**
   * A repetition.
   *
   * @param itemType the struct of its items, if they are more than the value
   * @param tagged whether each item starts with the id of the field that it holds
   * @param open whether it holds open content
   */
  public record Array(String member, Optional<String> itemType, boolean tagged, boolean open) {}

  /** What a reader of the header should know. */
  public record Remarks(
      boolean optional, Optional<ValueConstraint> constraint, String documentation) {
    static final Remarks NONE = new Remarks(false, Optional.empty(), "");
  }

  /** Whether it is an element that lies within its holder, and so moves with it. */
  public boolean isEmbedded() {
    return role == Role.ELEMENT && form == Form.INLINE && array.isEmpty();
  }

  /** Whether it holds open content. */
  public boolean isOpen() {
    return array.filter(Array::open).isPresent();
  }

  /** A type's slots are in this order: attributes, content, open content. */
  public int section() {
    if (isOpen()) {
      return 2;
    }
    return role.compareTo(Role.VALUE) >= 0 ? 1 : 0;
  }

  static Field openContent(String member) {
    return new Field(
        Role.ELEMENT,
        member,
        Optional.of(Declaration.ANY),
        Schema.ANY_TYPE,
        Form.ANY,
        Optional.of(new Array(member, Optional.empty(), false, true)),
        Optional.empty(),
        Optional.empty(),
        OptionalInt.empty(),
        Remarks.NONE);
  }

  /** A member that is always there and needs no flag. */
  static Field plain(Role role, String member, TypeId type) {
    return new Field(
        role,
        member,
        Optional.empty(),
        type,
        Form.INLINE,
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        OptionalInt.empty(),
        Remarks.NONE);
  }
}
