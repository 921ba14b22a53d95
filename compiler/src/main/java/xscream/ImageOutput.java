package xscream;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;

/**
 * A schema as data.
 *
 * @param inputs every file on which it depends
 */
public record ImageOutput(ByteBuffer bytes, List<Path> inputs) {}
