<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.springframework.boot</groupId>
    <artifactId>spring-boot-starter-parent</artifactId>
    <version>4.2.0</version>
    <relativePath/>
  </parent>

  <groupId>example</groupId>
  <artifactId>vector-store-application</artifactId>
  <version>1</version>
  <description>A user's first vector store, which bin/check-install builds outside this project.</description>

  <dependencies>
    <dependency>
      <groupId>io.dotcompute</groupId>
      <artifactId>dotcompute-spring-ai</artifactId>
      <version>${dotcompute.version}</version>
    </dependency>
  </dependencies>

  <build>
    <finalName>vector-store-application</finalName>
    <plugins>
      <plugin>
        <groupId>org.springframework.boot</groupId>
        <artifactId>spring-boot-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
