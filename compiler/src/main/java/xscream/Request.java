package xscream;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import xscream.binding.Spelling;
import xscream.plan.Mode;
import xscream.schema.XsdVersion;

/**
 * What to generate.
 *
 * @param schemas none for a parser that checks only well-formedness and namespaces
 * @param version empty to go by the syntax that the schema uses
 * @param name the prefix of files and symbols, a C identifier
 * @param prefixes symbol prefixes by namespace
 * @param roots each "local", "prefix:local" or "{namespace}local"; none allows every global element
 * @param profiles sample documents that steer the budget of direct code
 * @param names a file that overrides generated names
 * @param spelling what becomes of letters outside ASCII in generated names
 * @param directFiles how many files of direct code to write; empty for as many as it fills
 * @param parallel whether to add the multi-core split
 * @param cpp whether to add the headers for C++
 * @param main whether to add the checker program
 * @param runtime whether to add the runtime
 */
public record Request(
    List<Path> schemas,
    List<Path> catalogs,
    Optional<XsdVersion> version,
    Mode mode,
    String name,
    Map<String, String> prefixes,
    List<String> roots,
    List<Path> profiles,
    Optional<Path> names,
    Spelling spelling,
    boolean direct,
    OptionalInt directFiles,
    boolean parallel,
    boolean cpp,
    boolean main,
    boolean runtime) {}
