package xscream.emit;

import java.io.Writer;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.stringtemplate.v4.AutoIndentWriter;
import org.stringtemplate.v4.Interpreter;
import org.stringtemplate.v4.ST;
import org.stringtemplate.v4.STErrorListener;
import org.stringtemplate.v4.STGroup;
import org.stringtemplate.v4.STGroupFile;
import org.stringtemplate.v4.misc.STMessage;

/** One group of templates, which spells records. A name that a record lacks is an error. */
final class Templates {
  private static final int LINE_WIDTH = 110;
  private static final STErrorListener STRICT = new Strict();

  private final STGroup group;
  private final Map<Class<?>, Map<String, Method>> accessors = new HashMap<>();

  Templates(String name) {
    group =
        new STGroupFile(
            Objects.requireNonNull(
                Templates.class.getResource("/xscream/templates/c/" + name + ".stg")));
    group.setListener(STRICT);
    group.registerModelAdaptor(Record.class, this::property);
  }

  /** Compiles the group now, rather than on first use. */
  synchronized void load() {
    group.load();
  }

  /** Spells a model with the template "file". */
  synchronized String render(Record model) {
    TidyText text = new TidyText();
    AutoIndentWriter writer = new AutoIndentWriter(text, "\n");
    writer.setLineWidth(LINE_WIDTH);
    group.getInstanceOf("file").add("f", model).write(writer, STRICT);
    return text.toString();
  }

  /**
   * An empty Optional is absent. "template" is the record's own name, by which a template picks
   * another.
   */
  private @Nullable Object property(
      Interpreter interpreter, ST template, Record model, Object key, String name) {
    if (name.equals("template")) {
      return model.getClass().getSimpleName();
    }
    try {
      Map<String, Method> known =
          accessors.computeIfAbsent(model.getClass(), type -> new HashMap<>());
      if (!known.containsKey(name)) {
        known.put(name, model.getClass().getDeclaredMethod(name));
      }
      Object value = Objects.requireNonNull(known.get(name)).invoke(model);
      return value instanceof Optional<?> optional ? optional.orElse(null) : value;
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(model.getClass().getSimpleName() + " gives no " + name, e);
    }
  }

  /**
   * A template that ends in a condition leaves an empty line. This drops one that stands inside a
   * block or after another.
   */
  private static final class TidyText extends Writer {
    private final StringBuilder text = new StringBuilder();
    private int lineEnds;

    @Override
    public void write(int character) {
      if (lineEnds > 1 && (character == ' ' || character == '}' || character == '\n')) {
        text.setLength(text.length() - 1);
      }
      text.append((char) character);
      lineEnds = character == '\n' ? lineEnds + 1 : 0;
    }

    @Override
    public void write(char[] characters, int start, int count) {
      for (int i = start; i < start + count; i++) {
        write(characters[i]);
      }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}

    @Override
    public String toString() {
      return text.toString();
    }
  }

  private static final class Strict implements STErrorListener {
    @Override
    public void compileTimeError(STMessage message) {
      internalError(message);
    }

    @Override
    public void runTimeError(STMessage message) {
      internalError(message);
    }

    @Override
    public void IOError(STMessage message) {
      internalError(message);
    }

    @Override
    public void internalError(STMessage message) {
      throw new IllegalStateException(message.toString());
    }
  }
}
