<?xml version="1.0" encoding="UTF-8"?>
<!-- Names the libraries that `bin/rvcrypto bench` fetches for JMH. They are no part of the product. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>org.rvcrypto</groupId>
  <artifactId>rvcrypto-jmh</artifactId>
  <version>0.1.0</version>

  <dependencies>
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-generator-annprocess</artifactId>
      <version>1.37</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
      </plugin>
    </plugins>
  </build>
</project>
