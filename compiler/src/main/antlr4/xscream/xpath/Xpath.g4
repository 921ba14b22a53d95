// XPath 2.0 (second edition, appendix A), as the tests of assertions and type alternatives have it.
grammar Xpath;

test           : expr EOF ;
expr           : single (',' single)* ;

single
  : kind = FOR binding (',' binding)* RETURN single                # loop
  | kind = (SOME | EVERY) binding (',' binding)* SATISFIES single  # quantified
  | IF '(' expr ')' THEN single ELSE single                        # conditional
  | conjunction (OR conjunction)*                                  # disjunction
  ;

binding        : '$' name IN single ;
conjunction    : comparison (AND comparison)* ;
comparison     : range (relation range)? ;
relation       : '=' | '!=' | '<' | '<=' | '>' | '>=' | EQ | NE | LT | LE | GT | GE | IS | '<<' | '>>' ;
range          : sum (TO sum)? ;
sum            : product (operators += ('+' | '-') product)* ;
product        : union (operators += ('*' | DIV | IDIV | MOD) union)* ;
union          : intersection (('|' | UNION) intersection)* ;
intersection   : typed (operators += (INTERSECT | EXCEPT) typed)* ;

typed
  : signed (CAST AS cast = singleType)? (CASTABLE AS castable = singleType)?
    (TREAT AS treat = sequenceType)? (INSTANCE OF instance = sequenceType)?
  ;

signed         : signs += ('-' | '+')* path ;
path           : root = '/' steps? | root = '//' steps | steps ;
steps          : step (slashes += ('/' | '//') step)* ;
step           : (axisStep | primary) predicate* ;
axisStep       : '..' | (axis = name '::' | at = '@')? (kindTest | nameTest) ;
predicate      : '[' expr ']' ;

primary
  : (INTEGER | DECIMAL | DOUBLE | STRING)       # literal
  | '$' name                                    # variable
  | '(' expr? ')'                               # group
  | '.'                                         # focus
  | functionName '(' (single (',' single)*)? ')' # call
  ;

singleType     : name optional = '?'? ;
sequenceType   : EMPTY_SEQUENCE '(' ')' | (kindTest | ITEM '(' ')' | name) occurrence = ('?' | '*' | '+')? ;

kindTest
  : kind = (NODE | TEXT | COMMENT) '(' ')'
  | kind = PROCESSING_INSTRUCTION '(' (NAME | STRING)? ')'
  | kind = DOCUMENT_NODE '(' kindTest? ')'
  | kind = (ELEMENT | ATTRIBUTE) '(' (('*' | own = name) (',' type = name '?'?)?)? ')'
  | kind = (SCHEMA_ELEMENT | SCHEMA_ATTRIBUTE) '(' name ')'
  ;

nameTest       : '*' | ANY_LOCAL | ANY_NAMESPACE | name ;

// No word is reserved, but some cannot name a function.
name
  : functionName | ATTRIBUTE | COMMENT | DOCUMENT_NODE | ELEMENT | EMPTY_SEQUENCE | IF | ITEM | NODE
  | PROCESSING_INSTRUCTION | SCHEMA_ATTRIBUTE | SCHEMA_ELEMENT | TEXT
  ;

functionName
  : NAME | AND | AS | CAST | CASTABLE | DIV | ELSE | EQ | EVERY | EXCEPT | FOR | GE | GT | IDIV | IN | INSTANCE
  | INTERSECT | IS | LE | LT | MOD | NE | OF | OR | RETURN | SATISFIES | SOME | THEN | TO | TREAT | UNION
  ;

AND                    : 'and' ;
AS                     : 'as' ;
ATTRIBUTE              : 'attribute' ;
CAST                   : 'cast' ;
CASTABLE               : 'castable' ;
COMMENT                : 'comment' ;
DIV                    : 'div' ;
DOCUMENT_NODE          : 'document-node' ;
ELEMENT                : 'element' ;
ELSE                   : 'else' ;
EMPTY_SEQUENCE         : 'empty-sequence' ;
EQ                     : 'eq' ;
EVERY                  : 'every' ;
EXCEPT                 : 'except' ;
FOR                    : 'for' ;
GE                     : 'ge' ;
GT                     : 'gt' ;
IDIV                   : 'idiv' ;
IF                     : 'if' ;
IN                     : 'in' ;
INSTANCE               : 'instance' ;
INTERSECT              : 'intersect' ;
IS                     : 'is' ;
ITEM                   : 'item' ;
LE                     : 'le' ;
LT                     : 'lt' ;
MOD                    : 'mod' ;
NE                     : 'ne' ;
NODE                   : 'node' ;
OF                     : 'of' ;
OR                     : 'or' ;
PROCESSING_INSTRUCTION : 'processing-instruction' ;
RETURN                 : 'return' ;
SATISFIES              : 'satisfies' ;
SCHEMA_ATTRIBUTE       : 'schema-attribute' ;
SCHEMA_ELEMENT         : 'schema-element' ;
SOME                   : 'some' ;
TEXT                   : 'text' ;
THEN                   : 'then' ;
TO                     : 'to' ;
TREAT                  : 'treat' ;
UNION                  : 'union' ;

INTEGER       : [0-9]+ ;
DECIMAL       : '.' [0-9]+ | [0-9]+ '.' [0-9]* ;
DOUBLE        : (INTEGER | DECIMAL) [eE] [+-]? [0-9]+ ;
STRING        : '"' (~'"' | '""')* '"' | '\'' (~'\'' | '\'\'')* '\'' ;
ANY_LOCAL     : NCNAME ':*' ;
ANY_NAMESPACE : '*:' NCNAME ;
NAME          : (NCNAME ':')? NCNAME ;
REMARK        : '(:' (REMARK | .)*? ':)' -> skip ;
SPACE         : [ \t\r\n]+ -> skip ;

// Leaves every error to the parser.
OTHER         : . ;

fragment NCNAME : START (START | [-.0-9\u00B7\u0300-\u036F\u203F\u2040])* ;
fragment START
  : [A-Z_a-z\u00C0-\u00D6\u00D8-\u00F6\u00F8-\u02FF\u0370-\u037D\u037F-\u1FFF\u200C\u200D]
  | [\u2070-\u218F\u2C00-\u2FEF\u3001-\uD7FF\uF900-\uFDCF\uFDF0-\uFFFD\u{10000}-\u{EFFFF}]
  ;
