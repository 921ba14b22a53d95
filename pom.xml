<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>xscream</groupId>
  <artifactId>xscream</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <description>Compiles XML Schema into C that parses, validates and fills structs in one pass.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
    </license>
  </licenses>

  <modules>
    <module>compiler</module>
  </modules>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>17</maven.compiler.release>
  </properties>
</project>
