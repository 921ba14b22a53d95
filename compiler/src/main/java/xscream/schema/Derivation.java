package xscream.schema;

/** How a type comes from its base. A simple type always counts as a restriction. */
public enum Derivation {
  EXTENSION,
  RESTRICTION
}
