package xscream.regex;

/** The characters from {@code low} to {@code high}, both included. */
public record Range(char low, char high) {}
