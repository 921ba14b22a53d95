package xscream.image;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.zip.CRC32;

/** The numbers and texts that an image is made of, and its header. */
final class ImageBytes {
  static final byte[] SIGNATURE = {(byte) 0x89, 'X', 'S', 'I', '\r', '\n', 0x1A, '\n'};

  private static final int VERSION = 1;
  private static final int BITS = 7;
  private static final int MORE = 1 << BITS;

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final Map<String, Integer> texts = new LinkedHashMap<>();

  /** One that is not negative, seven bits to a byte. */
  void number(long number) {
    long rest = number;
    for (; rest >= MORE; rest >>= BITS) {
      bytes.write((int) (rest % MORE) + MORE);
    }
    bytes.write((int) rest);
  }

  /** The first is the lowest bit. */
  void flags(boolean... flags) {
    long number = 0;
    for (int i = 0; i < flags.length; i++) {
      number |= flags[i] ? 1L << i : 0;
    }
    number(number);
  }

  /** A value as its place in a list, which the format fixes. */
  <T> void code(T value, List<T> codes) {
    int code = codes.indexOf(value);
    if (code < 0) {
      throw new IllegalArgumentException("images have no code for " + value);
    }
    number(code);
  }

  /** The largest long stands for no limit. */
  void bounds(long min, long max) {
    number(min);
    number(max == Long.MAX_VALUE ? 0 : max + 1);
  }

  void text(String text) {
    number(textNumber(text));
  }

  void optionalText(Optional<String> text) {
    number(text.map(found -> textNumber(found) + 1).orElse(0));
  }

  <T> void list(Collection<T> items, Consumer<T> writer) {
    number(items.size());
    items.forEach(writer);
  }

  /** The whole image: the header, every text, and then all that was written. */
  byte[] finish() {
    ImageBytes body = new ImageBytes();
    body.list(
        texts.keySet(),
        text -> {
          byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
          body.number(encoded.length);
          body.bytes.writeBytes(encoded);
        });
    body.bytes.writeBytes(bytes.toByteArray());
    byte[] content = body.bytes.toByteArray();
    CRC32 checksum = new CRC32();
    checksum.update(content);
    return ByteBuffer.allocate(SIGNATURE.length + 3 * Integer.BYTES + content.length)
        .order(ByteOrder.LITTLE_ENDIAN)
        .put(SIGNATURE)
        .putInt(VERSION)
        .putInt(content.length)
        .putInt((int) checksum.getValue())
        .put(content)
        .array();
  }

  private int textNumber(String text) {
    return texts.computeIfAbsent(text, unused -> texts.size());
  }
}
