<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN" "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Encodings are made of numbers and names explain themselves, so no rule forbids the first or asks for Javadoc. -->
<module name="Checker">
  <property name="charset" value="UTF-8"/>
  <property name="fileExtensions" value="java"/>

  <module name="Header">
    <property name="header" value="// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0"/>
  </module>
  <module name="FileLength">
    <property name="max" value="600"/>
  </module>
  <module name="LineLength">
    <property name="max" value="150"/>
  </module>
  <module name="FileTabCharacter"/>
  <module name="NewlineAtEndOfFile"/>
  <module name="RegexpSingleline">
    <property name="format" value="\s$"/>
    <property name="message" value="The line ends in white space."/>
  </module>

  <!-- Graal's CodeAnnotation demands an equals, and has a final hashCode. -->
  <module name="SuppressionSingleFilter">
    <property name="checks" value="EqualsHashCode"/>
    <property name="files" value="ImageCodeCache|BindingSite"/>
  </module>

  <module name="TreeWalker">
    <!-- Imports -->
    <module name="ImportControl">
      <property name="file" value="${config_loc}/import-control.xml"/>
      <property name="path" value="[\\/]src[\\/]org\.rvcrypto\.graal[\\/]src[\\/]"/>
    </module>
    <module name="ImportControl">
      <property name="file" value="${config_loc}/import-control-svm.xml"/>
      <property name="path" value="[\\/]src[\\/]org\.rvcrypto\.svm[\\/]src[\\/]"/>
    </module>
    <module name="RegexpSinglelineJava">
      <property name="format" value="^(?!import |package )[^&quot;]*\borg\.rvcrypto\.[a-z.0-9]+\.[A-Z]"/>
      <property name="ignoreComments" value="true"/>
      <property name="message" value="Import this class, so that the direction of imports is checked."/>
    </module>
    <module name="AvoidStarImport">
      <property name="allowStaticMemberImports" value="true"/>
    </module>
    <module name="RedundantImport"/>
    <module name="UnusedImports"/>

    <!-- Names -->
    <module name="ConstantName"/>
    <module name="LambdaParameterName"/>
    <module name="LocalFinalVariableName"/>
    <module name="LocalVariableName"/>
    <module name="MemberName"/>
    <module name="MethodName"/>
    <module name="OuterTypeFilename"/>
    <module name="PackageName"/>
    <module name="ParameterName"/>
    <module name="PatternVariableName"/>
    <module name="RecordComponentName"/>
    <module name="StaticVariableName"/>
    <module name="TypeName"/>

    <!-- Layout -->
    <module name="ArrayTypeStyle"/>
    <module name="CommentsIndentation"/>
    <module name="EmptyLineSeparator">
      <property name="tokens" value="IMPORT, CLASS_DEF, INTERFACE_DEF, ENUM_DEF, RECORD_DEF, METHOD_DEF, CTOR_DEF, COMPACT_CTOR_DEF, STATIC_INIT"/>
      <property name="allowMultipleEmptyLines" value="false"/>
      <property name="allowMultipleEmptyLinesInsideClassMembers" value="false"/>
    </module>
    <module name="GenericWhitespace"/>
    <module name="MethodParamPad"/>
    <module name="ModifierOrder"/>
    <module name="MultipleVariableDeclarations"/>
    <module name="NeedBraces"/>
    <module name="NoWhitespaceBefore"/>
    <module name="OneStatementPerLine"/>
    <module name="OneTopLevelClass"/>
    <module name="ParenPad"/>
    <module name="RightCurly"/>
    <module name="TypecastParenPad"/>
    <module name="UpperEll"/>
    <module name="WhitespaceAfter"/>
    <module name="WhitespaceAround"/>

    <!-- Likely faults and dead code -->
    <module name="CovariantEquals"/>
    <module name="DefaultComesLast"/>
    <module name="EmptyCatchBlock"/>
    <module name="EmptyStatement"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="FinalClass"/>
    <module name="HideUtilityClassConstructor"/>
    <module name="InvalidJavadocPosition"/>
    <module name="MissingOverride"/>
    <module name="NoFinalizer"/>
    <module name="RedundantModifier"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="StringLiteralEquality"/>
    <module name="TodoComment">
      <property name="format" value="TODO|FIXME"/>
    </module>
    <module name="UnusedLocalVariable"/>

    <!-- Size -->
    <module name="MethodLength">
      <property name="max" value="100"/>
    </module>
    <module name="NestedIfDepth">
      <property name="max" value="3"/>
    </module>
  </module>
</module>
