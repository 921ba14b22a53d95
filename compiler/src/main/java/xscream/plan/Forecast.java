package xscream.plan;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import xscream.binding.Scope;
import xscream.schema.ComplexType;
import xscream.schema.Element;
import xscream.schema.Particle;
import xscream.schema.Term;
import xscream.schema.TypeId;

/**
 * A guess at a profile from the schema alone: what is required or repeats comes often, and what is
 * one of many options seldom.
 */
final class Forecast {
  private static final double REPEATS = 3;
  private static final double MOST_LIKELY_OPTION = 0.5;

  /** How many of a group's optional particles are taken to be there. */
  private static final double OPTIONS_USED = 4;

  private final Scope scope;
  private final Map<TypeId, Double> elements = new HashMap<>();
  private final Map<TypeId, Double> children = new HashMap<>();

  /** Each type passes its count on once, in the order given, which ends every recursion. */
  Forecast(Scope scope, List<TypeId> likelyRoots, List<ComplexType> nearestFirst) {
    this.scope = scope;
    likelyRoots.forEach(root -> elements.put(root, 1.0));
    for (ComplexType type : nearestFirst) {
      if (type.content() instanceof ComplexType.Children content) {
        double count = elements.getOrDefault(type.id(), 0.0);
        children.put(type.id(), spread(content.particle(), count));
      }
    }
  }

  /** How many children the elements of a type have in all. */
  double weight(TypeId type) {
    return children.getOrDefault(type, 0.0);
  }

  /** Returns how many elements stand for a particle that is present so many times. */
  private double spread(Particle particle, double present) {
    double count = particle.max() > 1 ? present * REPEATS : present;
    if (particle.term() instanceof Term.ElementTerm term) {
      List<Element> candidates = scope.candidates(term.element());
      candidates.forEach(
          element -> elements.merge(element.type(), count / candidates.size(), Double::sum));
      return candidates.isEmpty() ? 0 : count;
    }
    if (!(particle.term() instanceof Term.Group group)) {
      return 0;
    }
    long options = group.particles().stream().filter(member -> member.min() == 0).count();
    double total = 0;
    for (Particle member : group.particles()) {
      total += spread(member, count * chance(group, member, options));
    }
    return total;
  }

  private static double chance(Term.Group group, Particle member, long options) {
    if (group.compositor() == Term.Compositor.CHOICE) {
      return 1.0 / group.particles().size();
    }
    return member.min() > 0 ? 1 : Math.min(MOST_LIKELY_OPTION, OPTIONS_USED / (double) options);
  }
}
