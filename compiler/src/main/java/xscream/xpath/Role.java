package xscream.xpath;

/** What a test is for, which decides what it can see. */
public enum Role {
  /** An xs:assert of a type without simple content, whose $value is empty. */
  ASSERTION,
  /** An xs:assert of a type with simple content. */
  ASSERTION_WITH_VALUE,
  /** An xs:assertion, which has $value and nothing else. */
  FACET,
  /** An xs:alternative, which has no $value. */
  ALTERNATIVE
}
