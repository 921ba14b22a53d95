package xscream.xsd;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.xerces.xs.StringList;
import org.apache.xerces.xs.XSElementDeclaration;
import org.apache.xerces.xs.XSModelGroup;
import org.apache.xerces.xs.XSParticle;
import org.apache.xerces.xs.XSTerm;
import org.apache.xerces.xs.XSWildcard;
import xscream.schema.Location;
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
      return wildcard(wildcard);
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

  static Wildcard wildcard(XSWildcard wildcard) {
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
    return new Wildcard(negated, namespaces, process);
  }
}
