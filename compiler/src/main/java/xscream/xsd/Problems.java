package xscream.xsd;

import java.util.List;
import xscream.schema.SchemaException;
import xscream.schema.SchemaException.Problem;

/** Ends a phase of reading that found faults. */
final class Problems {
  /** One missing import can cause thousands. */
  static final int MAX_REPORTED = 20;

  private Problems() {}

  static void throwAny(List<Problem> problems) {
    if (!problems.isEmpty()) {
      throw new SchemaException(problems.stream().distinct().limit(MAX_REPORTED).toList());
    }
  }
}
