<?xml version="1.0" encoding="UTF-8"?>
<!-- The build that bin/rvcrypto runs. mx.rvcrypto/suite.py builds the same folders. -->
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <groupId>org.rvcrypto</groupId>
  <artifactId>rvcrypto</artifactId>
  <version>0.1.0</version>

  <licenses>
    <license>
      <name>GPL-2.0-only WITH Classpath-exception-2.0</name>
    </license>
  </licenses>

  <properties>
    <graal.version>25.0.4</graal.version>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.source>25</maven.compiler.source>
    <maven.compiler.target>25</maven.compiler.target>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.graalvm.compiler</groupId>
      <artifactId>compiler</artifactId>
      <version>${graal.version}</version>
    </dependency>
    <dependency>
      <groupId>org.graalvm.sdk</groupId>
      <artifactId>collections</artifactId>
      <version>${graal.version}</version>
    </dependency>
    <dependency>
      <groupId>org.graalvm.sdk</groupId>
      <artifactId>word</artifactId>
      <version>${graal.version}</version>
    </dependency>
    <dependency>
      <groupId>org.graalvm.truffle</groupId>
      <artifactId>truffle-compiler</artifactId>
      <version>${graal.version}</version>
    </dependency>
    <dependency>
      <groupId>junit</groupId>
      <artifactId>junit</artifactId>
      <version>4.13.2</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>rvcrypto</finalName>
    <sourceDirectory>src/org.rvcrypto.graal/src</sourceDirectory>
    <testSourceDirectory>src/org.rvcrypto.graal.test/src</testSourceDirectory>
  </build>
</project>
