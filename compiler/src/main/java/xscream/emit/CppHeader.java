package xscream.emit;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import xscream.binding.Binding;
import xscream.binding.CppNames;
import xscream.binding.Field;
import xscream.binding.Symbols;
import xscream.plan.Mode;
import xscream.plan.Plan;
import xscream.schema.ComplexType;
import xscream.schema.Element;
import xscream.schema.Schema;

/** NAME.hpp: names for the types of NAME.h, and what xscream.hpp needs to know of each. */
final class CppHeader {
  private final Plan plan;
  private final Binding binding;
  private final Symbols symbols;
  private final Ctypes ctypes;
  private final Tables tables;
  private final Helpers helpers;
  private final CppNames names;

  /** What cpp_header.stg spells. */
  record Model(
      Banner banner,
      String namespace,
      boolean emits,
      List<Namespace> namespaces,
      List<StructBinding> structs,
      List<Header.EnumType> enums) {}

  record Namespace(String name, List<Alias> aliases) {}

  /** A name in capitals alone may be a macro of the system, such as EOF or DOMAIN. */
  record Alias(String name, String type, boolean mayBeMacro) {}

  record StructBinding(String struct, int row, int defaults, String root, Optional<String> value) {}

  CppHeader(Plan plan, Ctypes ctypes, Tables tables) {
    this.plan = plan;
    this.binding = plan.binding();
    this.symbols = binding.symbols();
    this.ctypes = ctypes;
    this.tables = tables;
    this.helpers = new Helpers(binding, tables);
    this.names = new CppNames(symbols);
  }

  Model model(Header.Model header) {
    boolean objects = plan.mode() == Mode.OBJECTS;
    List<Element> roots = objects ? roots() : List.of();
    Map<String, List<Element>> rootsByStruct =
        roots.stream().collect(Collectors.groupingBy(root -> ctypes.of(root.type())));
    return new Model(
        header.banner(),
        CppNames.namespace(symbols.name()),
        plan.mode() == Mode.SAX,
        namespaces(header, roots),
        binding.scope().complexTypes().stream()
            .filter(type -> objects && helpers.ownsStruct(type))
            .map(type -> struct(type, rootsByStruct.getOrDefault(ctypes.of(type.id()), List.of())))
            .toList(),
        header.definitions().stream()
            .filter(Header.EnumType.class::isInstance)
            .map(Header.EnumType.class::cast)
            .toList());
  }

  private List<Element> roots() {
    return binding.scope().roots().stream()
        .map(binding.schema()::element)
        .filter(root -> !root.isAbstract() && !root.type().equals(Schema.ANY_TYPE))
        .filter(root -> binding.schema().type(root.type()) instanceof ComplexType)
        .toList();
  }

  private StructBinding struct(ComplexType owner, List<Element> roots) {
    return new StructBinding(
        symbols.type(owner.id()),
        tables.typeRow(owner.id()),
        helpers.defaults(owner).map(Helpers.Defaults::number).orElse(0),
        roots.size() == 1 ? symbols.of(roots.get(0)).symbol() : "0",
        binding
            .structs()
            .layout(owner)
            .find(Field.Role.VALUE)
            .map(slot -> slot.pathTo(slot.field().member())));
  }

  /** A root also lends its name to its type, unless another root or a type has that name. */
  private List<Namespace> namespaces(Header.Model header, List<Element> roots) {
    Map<CppNames.Qualified, String> aliases = new TreeMap<>();
    Stream.concat(
            header.forwards().stream().map(Header.Forward::name),
            header.definitions().stream().map(Header.Definition::name))
        .forEach(type -> names.ofType(type).ifPresent(name -> aliases.put(name, type)));
    roots.stream()
        .collect(Collectors.groupingBy(names::ofElement))
        .forEach(
            (name, namesakes) -> {
              if (namesakes.size() == 1) {
                aliases.putIfAbsent(name, symbols.type(namesakes.get(0).type()));
              }
            });
    SortedMap<String, List<Alias>> grouped = new TreeMap<>();
    aliases.forEach(
        (name, type) ->
            grouped
                .computeIfAbsent(name.namespace(), unused -> new ArrayList<>())
                .add(new Alias(name.local(), type, CppNames.mayBeMacro(name.local()))));
    return grouped.entrySet().stream()
        .map(entry -> new Namespace(entry.getKey(), entry.getValue()))
        .toList();
  }
}
