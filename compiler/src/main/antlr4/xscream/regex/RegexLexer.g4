// The tokens of XML Schema 1.0 regular expressions (Part 2, appendix F). Every character yields a
// token, so that the parser reports all errors.
lexer grammar RegexLexer;

OR          : '|';
OPEN        : '(';
CLOSE       : ')';
DOT         : '.';
OPTIONAL    : '?';
STAR        : '*';
PLUS        : '+';
QUANTITY    : '{' [0-9]+ (',' [0-9]*)? '}';
CLASS_OPEN  : '[' '^'? -> pushMode(CLASS);
CHAR_ESCAPE : '\\' [nrt\\|.?*+(){}\-[\]^];
SET_ESCAPE  : '\\' ([sSiIcCdDwW] | [pP] '{' [a-zA-Z0-9\-]+ '}');
BAD_ESCAPE  : '\\' .?;
STRAY       : [{}\]];
CHAR        : .;

mode CLASS;

CLASS_CLOSE       : ']' -> popMode;
DASH              : '-';
CLASS_CLASS_OPEN  : CLASS_OPEN -> type(CLASS_OPEN), pushMode(CLASS);
CLASS_CHAR_ESCAPE : CHAR_ESCAPE -> type(CHAR_ESCAPE);
CLASS_SET_ESCAPE  : SET_ESCAPE -> type(SET_ESCAPE);
CLASS_BAD_ESCAPE  : BAD_ESCAPE -> type(BAD_ESCAPE);
CLASS_CHAR        : . -> type(CHAR);
