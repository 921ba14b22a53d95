package xscream.emit;

import java.util.List;

/**
 * What every generated file says of itself.
 *
 * @param schemas the names of the entry schemas, fit for a comment
 */
record Banner(String name, List<String> schemas, String mode, int runtimeVersion) {}
