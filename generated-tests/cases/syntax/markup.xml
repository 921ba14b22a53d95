<?xml version="1.0" encoding="utf-8" standalone="yes"?>
<!--before--><?first one ?>
<a x = "1" y='"' >one<!-- - -->two<?in?><![CDATA[<&]]]]><b/><b ></b
></a>
<!--after-->
