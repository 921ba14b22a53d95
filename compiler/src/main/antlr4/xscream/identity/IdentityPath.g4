// The XPath subset of xs:selector and xs:field: XML Schema 1.0, part 1, section 3.11.6.
grammar IdentityPath;

selector     : selectorPath ('|' selectorPath)* EOF ;
field        : fieldPath ('|' fieldPath)* EOF ;

selectorPath : anyDepth? step ('/' step)* ;
fieldPath    : anyDepth? (step '/')* (step | attribute) ;

anyDepth     : '.' '//' ;
step         : '.' | (CHILD '::')? nameTest ;
attribute    : ('@' | ATTRIBUTE '::') nameTest ;

// The names of the axes are not reserved.
nameTest     : '*' | ANY_LOCAL | NAME | CHILD | ATTRIBUTE ;

CHILD        : 'child' ;
ATTRIBUTE    : 'attribute' ;
ANY_LOCAL    : NCNAME ':*' ;
NAME         : (NCNAME ':')? NCNAME ;
SPACE        : [ \t\r\n]+ -> skip ;

// Leaves every error to the parser.
OTHER        : . ;

fragment NCNAME : START (START | [-.0-9\u00B7\u0300-\u036F\u203F\u2040])* ;
fragment START
  : [A-Z_a-z\u00C0-\u00D6\u00D8-\u00F6\u00F8-\u02FF\u0370-\u037D\u037F-\u1FFF\u200C\u200D]
  | [\u2070-\u218F\u2C00-\u2FEF\u3001-\uD7FF\uF900-\uFDCF\uFDF0-\uFFFD\u{10000}-\u{EFFFF}]
  ;
