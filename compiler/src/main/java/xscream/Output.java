package xscream;

import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;

/**
 * What a compilation gives.
 *
 * @param files the text of each generated file, by name
 * @param inputs every file on which that text depends
 */
public record Output(SortedMap<String, String> files, List<Path> inputs) {}
