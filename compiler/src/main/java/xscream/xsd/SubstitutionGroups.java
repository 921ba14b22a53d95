package xscream.xsd;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.xerces.impl.xs.XSElementDecl;
import org.apache.xerces.xs.XSComplexTypeDefinition;
import org.apache.xerces.xs.XSConstants;
import org.apache.xerces.xs.XSElementDeclaration;
import org.apache.xerces.xs.XSModel;
import org.apache.xerces.xs.XSNamedMap;
import org.apache.xerces.xs.XSSimpleTypeDefinition;
import org.apache.xerces.xs.XSTypeDefinition;
import xscream.schema.XsdVersion;

/** Finds the elements that may stand in the place of another, with those that Xerces misses. */
final class SubstitutionGroups {
  private final XSModel model;
  private final XsdVersion version;
  private final List<XSElementDeclaration> affiliated;

  SubstitutionGroups(XSModel model, XsdVersion version) {
    this.model = model;
    this.version = version;
    XSNamedMap globals = model.getComponents(XSConstants.ELEMENT_DECLARATION);
    this.affiliated =
        IntStream.range(0, globals.getLength())
            .mapToObj(i -> (XSElementDeclaration) globals.item(i))
            .filter(element -> heads(element).findAny().isPresent())
            .toList();
  }

  /** In XSD 1.1, Xerces loses the members of simple type whose head has none. */
  Stream<XSElementDeclaration> membersOf(XSElementDeclaration head) {
    if (version == XsdVersion.V1_1) {
      return affiliated.stream()
          .filter(element -> isAffiliated(element, head) && !isBlocked(element, head));
    }
    Stream<XSElementDeclaration> found =
        Stream.ofNullable(model.getSubstitutionGroup(head))
            .flatMap(group -> Components.items(group, XSElementDeclaration.class).stream());
    return Stream.concat(found, membersOfUnion(head)).distinct();
  }

  /** Xerces leaves out of the group an element whose type is a member of the head's union. */
  private Stream<XSElementDeclaration> membersOfUnion(XSElementDeclaration head) {
    if (!(head.getTypeDefinition() instanceof XSSimpleTypeDefinition type)
        || type.getVariety() != XSSimpleTypeDefinition.VARIETY_UNION) {
      return Stream.empty();
    }
    return affiliated.stream()
        .filter(element -> element.getTypeDefinition() instanceof XSSimpleTypeDefinition)
        .filter(element -> isAffiliated(element, head) && !isBlocked(element, head));
  }

  /** By the head, or by a type on the way to the head's: Structures 3.3.6.3. */
  private static boolean isBlocked(XSElementDeclaration member, XSElementDeclaration head) {
    int steps = XSConstants.DERIVATION_SUBSTITUTION;
    int blocks = head.getDisallowedSubstitutions();
    XSTypeDefinition type = member.getTypeDefinition();
    while (type != null && !type.equals(head.getTypeDefinition()) && !isTop(type)) {
      steps |=
          type instanceof XSComplexTypeDefinition complex
              ? complex.getDerivationMethod()
              : XSConstants.DERIVATION_RESTRICTION;
      type = type.getBaseType();
      if (type instanceof XSComplexTypeDefinition base) {
        blocks |= base.getProhibitedSubstitutions();
      }
    }
    return (steps & blocks) != 0;
  }

  private static boolean isTop(XSTypeDefinition type) {
    return type.equals(type.getBaseType());
  }

  private static boolean isAffiliated(XSElementDeclaration element, XSElementDeclaration head) {
    return heads(element).anyMatch(next -> next.equals(head) || isAffiliated(next, head));
  }

  private static Stream<XSElementDeclaration> heads(XSElementDeclaration element) {
    return Stream.ofNullable(((XSElementDecl) element).fSubGroup).flatMap(Stream::of);
  }
}
