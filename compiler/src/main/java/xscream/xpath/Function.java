package xscream.xpath;

/**
 * The functions of the runtime, in the order of its xs_function, with the counts of their operands.
 * {@link Calls} turns the calls of XPath into these.
 */
public enum Function implements Operation.Variant {
  BOOLEAN(1, 1),
  EXISTS(1, 1),
  EMPTY(1, 1),
  COUNT(1, 1),
  POSITION(0, 0),
  LAST(0, 0),
  DATA(1, 1),
  DISTINCT_VALUES(1, 1),
  INDEX_OF(2, 2),
  REVERSE(1, 1),
  SUBSEQUENCE(2, 3),
  SUM(1, 2),
  AVG(1, 1),
  MIN(1, 1),
  MAX(1, 1),
  NUMBER(1, 1),
  ABS(1, 1),
  FLOOR(1, 1),
  CEILING(1, 1),
  ROUND(1, 1),
  ROUND_HALF_TO_EVEN(1, 2),
  STRING(1, 1),
  STRING_LENGTH(1, 1),
  NORMALIZE_SPACE(1, 1),
  CONCAT(2, Integer.MAX_VALUE),
  STRING_JOIN(2, 2),
  SUBSTRING(2, 3),
  STARTS_WITH(2, 2),
  ENDS_WITH(2, 2),
  CONTAINS(2, 2),
  SUBSTRING_BEFORE(2, 2),
  SUBSTRING_AFTER(2, 2),
  COMPARE(2, 2),
  TRANSLATE(3, 3),
  LOWER_CASE(1, 1),
  UPPER_CASE(1, 1),
  STRING_TO_CODEPOINTS(1, 1),
  CODEPOINTS_TO_STRING(1, 1),
  MATCHES(1, 1),
  REPLACE(2, 2),
  TOKENIZE(1, 1),
  ROOT(1, 1),
  NILLED(1, 1),
  NAME(1, 1),
  LOCAL_NAME(1, 1),
  NAMESPACE_URI(1, 1),
  NODE_NAME(1, 1),
  BASE_URI(0, 0),
  IN_SCOPE_PREFIXES(0, 0),
  RESOLVE_QNAME(1, 1),
  QNAME(2, 2),
  LOCAL_NAME_FROM_QNAME(1, 1),
  NAMESPACE_URI_FROM_QNAME(1, 1),
  CURRENT_DATE_TIME(0, 0),
  YEAR(1, 1),
  MONTH(1, 1),
  DAY(1, 1),
  HOURS(1, 1),
  MINUTES(1, 1),
  SECONDS(1, 1),
  TIMEZONE(1, 1);

  private final int least;
  private final int most;

  Function(int least, int most) {
    this.least = least;
    this.most = most;
  }

  boolean takes(int operands) {
    return operands >= least && operands <= most;
  }
}
