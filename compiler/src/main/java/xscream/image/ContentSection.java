package xscream.image;

import java.util.List;
import xscream.content.ContentModel;
import xscream.schema.OpenContent;
import xscream.schema.Wildcard;
import xscream.tables.AttributeRow;
import xscream.tables.ComplexRow;
import xscream.tables.ModelRow;
import xscream.tables.Pool;

/** What the complex types of an image hold: attributes, wildcards and content models. */
final class ContentSection {
  private static final List<Wildcard.Process> PROCESSES =
      List.of(Wildcard.Process.STRICT, Wildcard.Process.LAX, Wildcard.Process.SKIP);
  private static final List<ContentModel.Kind> MODELS =
      List.of(
          ContentModel.Kind.ONE_COUNTER,
          ContentModel.Kind.COUNTER_SETS,
          ContentModel.Kind.ALL,
          ContentModel.Kind.COUNTED_ALL);

  private final ImageBytes out;
  private final Numbering numbers;
  private final SimpleSection simples;

  ContentSection(ImageBytes out, Numbering numbers, SimpleSection simples) {
    this.out = out;
    this.numbers = numbers;
    this.simples = simples;
  }

  void write(ComplexRow type) {
    out.list(
        type.attributes(),
        attribute -> {
          attribute(attribute);
          out.number(attribute.slot());
        });
    type.attributeWildcard().ifPresentOrElse(this::wildcard, () -> out.number(0));
    type.model().ifPresent(this::model);
  }

  void attribute(AttributeRow attribute) {
    out.number(numbers.of(attribute.declaration()));
    out.number(numbers.of(attribute.type()));
    out.flags(
        attribute.constraint().isPresent(),
        attribute.fixed(),
        attribute.required(),
        attribute.inherited());
    attribute.constraint().ifPresent(simples::constant);
    out.optionalText(attribute.source());
  }

  private void wildcard(Wildcard wildcard) {
    out.number(1 + 2L * PROCESSES.indexOf(wildcard.process()) + (wildcard.negated() ? 1 : 0));
    out.list(wildcard.namespaces(), uri -> out.number(numbers.ofNamespace(uri)));
    if (numbers.isNewer()) {
      out.list(
          wildcard.excluded().stream().sorted(numbers.nameOrder()).toList(),
          name -> {
            out.number(numbers.ofNamespace(name.namespace()));
            out.text(name.local());
          });
    }
  }

  private void model(ModelRow model) {
    boolean counts = model.kind() == ContentModel.Kind.COUNTER_SETS;
    Pool<ContentModel.Edge> edges = new Pool<>();
    List<Integer> firstEdges =
        model.states().stream().map(state -> edges.intern(state.position().edges())).toList();
    out.code(model.kind(), MODELS);
    if (numbers.isNewer()) {
      out.number(
          model.open().map(mode -> List.of(OpenContent.Mode.values()).indexOf(mode) + 1).orElse(0));
    }
    out.number(model.states().size() - 1L);
    out.list(
        edges.rows(),
        edge -> {
          out.number(edge.target() - 1L);
          if (counts) {
            out.number(2L * edge.kept() + (edge.repeats() ? 1 : 0));
          }
        });
    for (int i = 0; i < firstEdges.size(); i++) {
      ModelRow.State state = model.states().get(i);
      out.flags(state.position().accepting(), state.indexed(), state.isCounted());
      out.number(firstEdges.get(i));
      out.number(state.position().edges().size());
      if (i > 0) {
        particle(state, counts);
      }
    }
  }

  private void particle(ModelRow.State state, boolean counts) {
    ContentModel.State position = state.position();
    out.number(state.slot());
    if (state.isCounted()) {
      counts(position.run());
    }
    if (counts) {
      out.list(position.counters(), this::counts);
    }
    out.list(
        state.candidates(),
        candidate -> {
          out.number(numbers.of(candidate.element()));
          out.number(candidate.nameCounter().orElse(-1) + 1L);
        });
    position.wildcard().ifPresent(this::wildcard);
  }

  private void counts(ContentModel.Counts counts) {
    out.bounds(counts.min(), counts.max());
  }
}
