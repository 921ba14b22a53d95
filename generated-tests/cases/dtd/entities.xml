<!DOCTYPE a [
<!ENTITY who "w&#111;rld">
<!ENTITY who "ignored">
<!ENTITY hello "<b x='&who;'>&who;</b>&#38;#60;">
<!-- ]> -->
]>
<a>&hello;!</a>
