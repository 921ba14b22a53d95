package xscream.xsd;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.xerces.impl.xs.XSWildcardDecl;
import org.apache.xerces.xs.StringList;
import org.apache.xerces.xs.XSComplexTypeDefinition;
import org.apache.xerces.xs.XSElementDeclaration;
import org.apache.xerces.xs.XSModelGroup;
import org.apache.xerces.xs.XSObject;
import org.apache.xerces.xs.XSOpenContent;
import org.apache.xerces.xs.XSParticle;
import org.apache.xerces.xs.XSTerm;
import org.apache.xerces.xs.XSWildcard;
import xscream.schema.Location;
import xscream.schema.Name;
import xscream.schema.OpenContent;
import xscream.schema.Origin;
import xscream.schema.Particle;
import xscream.schema.Term;
import xscream.schema.Term.Compositor;
import xscream.schema.Wildcard;

/** Translates content models. A group that is used twice is translated once, and shared. */
final class Particles {
  private final Components components;
  private final IdentityHashMap<XSModelGroup, Term> groups = new IdentityHashMap<>();

  Particles(Components components) {
    this.components = components;
  }

  /**
   * Translates a particle. One with no source, like an extension's pair, is put at {@code owner}.
   */
  Particle translate(XSParticle particle, Location owner) {
    Optional<Node> node = components.source(particle.getAnnotations());
    Location location = node.map(Node::location).orElse(owner);
    long min = count(node, "minOccurs", particle.getMinOccurs());
    long max =
        particle.getMaxOccursUnbounded()
            ? Particle.UNBOUNDED
            : count(node, "maxOccurs", particle.getMaxOccurs());
    return new Particle(min, max, term(particle.getTerm(), node, location), location);
  }

  private static long count(Optional<Node> node, String attribute, long unstated) {
    return node.flatMap(n -> Counts.read(n, attribute, Particle.UNBOUNDED - 1)).orElse(unstated);
  }

  private Term term(XSTerm term, Optional<Node> use, Location owner) {
    if (term instanceof XSElementDeclaration element) {
      return new Term.ElementTerm(components.id(element), use.map(Node::documentation).orElse(""));
    }
    if (term instanceof XSWildcard wildcard) {
      return wildcard(wildcard, XSElementDeclaration.class);
    }
    XSModelGroup group = (XSModelGroup) term;
    Term translated = groups.get(group);
    if (translated == null) {
      translated = group(group, owner);
      groups.put(group, translated);
    }
    return translated;
  }

  private Term group(XSModelGroup group, Location owner) {
    List<Particle> members = new ArrayList<>();
    for (XSParticle member : Components.items(group.getParticles(), XSParticle.class)) {
      if (member.getMaxOccursUnbounded() || member.getMaxOccurs() > 0) {
        members.add(translate(member, owner));
      }
    }
    Optional<Origin> definition =
        components
            .source(group.getAnnotations())
            .flatMap(Node::parent)
            .filter(parent -> parent.is("group"))
            .map(components::origin);
    Compositor compositor =
        switch (group.getCompositor()) {
          case XSModelGroup.COMPOSITOR_ALL -> Compositor.ALL;
          case XSModelGroup.COMPOSITOR_CHOICE -> Compositor.CHOICE;
          default -> Compositor.SEQUENCE;
        };
    return new Term.Group(compositor, List.copyOf(members), definition);
  }

  /** {@code kind} is that of the declarations that it takes. */
  Wildcard wildcard(XSWildcard wildcard, Class<? extends XSObject> kind) {
    boolean isAny = wildcard.getConstraintType() == XSWildcard.NSCONSTRAINT_ANY;
    StringList listed = wildcard.getNsConstraintList();
    List<String> namespaces =
        IntStream.range(0, isAny ? 0 : listed.getLength())
            .mapToObj(i -> Objects.requireNonNullElse(listed.item(i), ""))
            .distinct()
            .sorted()
            .toList();
    Wildcard.Process process =
        switch (wildcard.getProcessContents()) {
          case XSWildcard.PC_SKIP -> Wildcard.Process.SKIP;
          case XSWildcard.PC_LAX -> Wildcard.Process.LAX;
          default -> Wildcard.Process.STRICT;
        };
    boolean negated = wildcard.getConstraintType() != XSWildcard.NSCONSTRAINT_LIST;
    XSWildcardDecl declared = (XSWildcardDecl) wildcard;
    Stream<Name> listedNames =
        Stream.ofNullable(declared.fDisallowedNamesList)
            .flatMap(Stream::of)
            .map(name -> new Name(Objects.requireNonNullElse(name.uri, ""), name.localpart));
    Set<Name> excluded =
        Stream.concat(
                listedNames,
                declared.fDisallowedDefined ? components.globals(kind) : Stream.empty())
            .filter(new Wildcard(negated, namespaces, process)::allows)
            .collect(Collectors.toUnmodifiableSet());
    return new Wildcard(negated, namespaces, process, excluded, declared.fDisallowedSibling);
  }

  Optional<OpenContent> openContent(XSComplexTypeDefinition type) {
    return Optional.ofNullable(type.getOpenContent())
        .filter(open -> open.getModeType() != XSOpenContent.MODE_NONE)
        .map(
            open ->
                new OpenContent(
                    open.getModeType() == XSOpenContent.MODE_SUFFIX
                        ? OpenContent.Mode.SUFFIX
                        : OpenContent.Mode.INTERLEAVE,
                    wildcard(open.getWildcard(), XSElementDeclaration.class)));
  }
}
