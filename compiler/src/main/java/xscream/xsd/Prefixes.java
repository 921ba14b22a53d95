package xscream.xsd;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Finds the prefix by which a schema's documents know each namespace. */
final class Prefixes {
  private Prefixes() {}

  /**
   * By namespace. The first document to name one decides, so the entry documents go first. A prefix
   * that is taken, as "tns" often is, gains a number.
   */
  static SortedMap<String, String> of(List<Document> documents) {
    Map<String, String> wanted = new LinkedHashMap<>();
    for (Document document : documents) {
      new TreeMap<>(document.root().namespaces())
          .forEach(
              (prefix, namespace) -> {
                if (!prefix.isEmpty() && !namespace.isEmpty()) {
                  wanted.putIfAbsent(namespace, prefix);
                }
              });
    }
    List<String> targets = documents.stream().map(Document::namespace).toList();
    wanted.keySet().retainAll(targets);
    SortedMap<String, String> chosen = new TreeMap<>();
    wanted.forEach(
        (namespace, prefix) -> {
          String free = prefix;
          for (int number = 2; chosen.containsValue(free); number++) {
            free = prefix + number;
          }
          chosen.put(namespace, free);
        });
    return chosen;
  }
}
