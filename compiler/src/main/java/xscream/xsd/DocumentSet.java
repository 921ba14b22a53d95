package xscream.xsd;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import xscream.schema.SchemaException.Problem;
import xscream.schema.XsdVersion;

/**
 * The documents of one schema.
 *
 * @param documents the entry documents first, each with what it includes; then the imported ones
 * @param heads for each namespace, the documents from which inclusion reaches all its others
 * @param inclusions what each xs:include and xs:redefine refers to
 * @param missing the files that do not exist, or are ignored. The specification makes them errors
 *     only if something that they should have supplied is needed.
 * @param unread by namespace, an import that leads to no file, even if other documents stand in
 * @param files all that were read
 */
record DocumentSet(
    XsdVersion version,
    List<Document> documents,
    Map<String, List<Document>> heads,
    Map<Node, Document> inclusions,
    List<Problem> missing,
    Map<String, Problem> unread,
    List<Path> files) {

  Stream<Node> nodes() {
    return documents.stream().flatMap(document -> document.root().subtree().stream());
  }
}
