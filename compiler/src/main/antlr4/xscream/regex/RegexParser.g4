// The regular expressions of XML Schema 1.0 (Part 2, appendix F).
parser grammar RegexParser;

options { tokenVocab = RegexLexer; }

pattern    : choice EOF;
choice     : branch (OR branch)*;
branch     : piece*;
piece      : atom quantifier = (OPTIONAL | STAR | PLUS | QUANTITY)?;
atom       : character | SET_ESCAPE | DOT | charClass | OPEN choice CLOSE;
character  : CHAR | CHAR_ESCAPE;

charClass  : CLASS_OPEN group (DASH subtracted = charClass)? CLASS_CLOSE;

// A dash stands for itself only at either end of a group.
group      : (DASH | member) member* DASH?;
member     : low = character (DASH high = character)? | SET_ESCAPE;
