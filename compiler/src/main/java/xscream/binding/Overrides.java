package xscream.binding;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import xscream.schema.Location;
import xscream.schema.SchemaException;

/** A names file: lines of "generated = wanted", for symbols and for "Struct.member". */
public final class Overrides {
  private static final Pattern LINE =
      Pattern.compile("(?U)(\\w+(?:\\.\\w+)?)\\s*=\\s*([\\p{L}_]\\w*)");
  private static final String BYTE_ORDER_MARK = Character.toString(0xFEFF);

  private final Map<String, Entry> entries = new LinkedHashMap<>();
  private final Set<String> used = new HashSet<>();

  /** A wanted name, and where the file gives it. */
  record Entry(String name, Location location) {}

  private Overrides() {}

  public static Overrides none() {
    return new Overrides();
  }

  /** Names are UTF-8. Comments may be in any encoding that extends ASCII. */
  public static Overrides read(Path file) throws IOException {
    Overrides overrides = new Overrides();
    List<String> lines =
        new String(Files.readAllBytes(file), StandardCharsets.UTF_8).lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      String composed = Normalizer.normalize(lines.get(i), Normalizer.Form.NFC);
      String line = composed.replace(BYTE_ORDER_MARK, "").replaceFirst("#.*", "").strip();
      if (!line.isEmpty()) {
        overrides.add(line, new Location(file.toString(), i + 1, 1));
      }
    }
    return overrides;
  }

  private void add(String line, Location location) {
    Matcher parts = LINE.matcher(line);
    if (!parts.matches()) {
      throw new SchemaException(
          location, "expected 'generated_name = new_name', with C identifiers, in UTF-8");
    }
    if (entries.put(parts.group(1), new Entry(parts.group(2), location)) != null) {
      throw new SchemaException(location, parts.group(1) + " is renamed twice");
    }
  }

  Optional<Entry> take(String generated) {
    used.add(generated);
    return Optional.ofNullable(entries.get(generated));
  }

  /** Refuses a line that has renamed nothing. */
  void checkAllUsed() {
    for (Map.Entry<String, Entry> line : entries.entrySet()) {
      if (!used.contains(line.getKey())) {
        String hint = " (after a type is renamed, its members go by its new name)";
        String message = "no generated name is " + line.getKey() + hint;
        throw new SchemaException(line.getValue().location(), message);
      }
    }
  }
}
