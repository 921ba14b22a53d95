<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
  "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- The rules of the Google style guide that google-java-format, which settles layout, cannot see. -->
<module name="Checker">
  <module name="FileLength">
    <property name="max" value="600"/>
  </module>
  <module name="TreeWalker">
    <module name="AbbreviationAsWordInName">
      <property name="allowedAbbreviationLength" value="1"/>
    </module>
    <module name="ConstantName"/>
    <module name="LambdaParameterName"/>
    <module name="LocalVariableName"/>
    <module name="MemberName"/>
    <module name="MethodName"/>
    <module name="PackageName"/>
    <module name="ParameterName"/>
    <module name="PatternVariableName"/>
    <module name="RecordComponentName"/>
    <module name="TypeName"/>

    <module name="AvoidStarImport"/>
    <module name="UnusedImports"/>
    <module name="OneTopLevelClass"/>
    <module name="OuterTypeFilename"/>
    <module name="OverloadMethodsDeclarationOrder"/>
    <module name="ModifierOrder"/>

    <module name="ArrayTypeStyle"/>
    <module name="EmptyCatchBlock">
      <property name="exceptionVariableName" value="expected"/>
    </module>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="MethodLength">
      <property name="max" value="80"/>
    </module>
    <module name="MultipleVariableDeclarations"/>
    <module name="NeedBraces"/>
    <module name="NoFinalizer"/>
    <module name="OneStatementPerLine"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="UpperEll"/>

    <module name="AtclauseOrder"/>
    <module name="InvalidJavadocPosition"/>
    <module name="MissingJavadocType"/>
    <module name="NonEmptyAtclauseDescription"/>
    <module name="SummaryJavadoc"/>
  </module>
</module>
