<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.dotcompute</groupId>
    <artifactId>dotcompute-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>dotcompute-bom</artifactId>
  <packaging>pom</packaging>
  <name>DotCompute BOM</name>
  <description>Keeps the DotCompute artifacts at one version. It manages nothing else.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.dotcompute</groupId>
        <artifactId>dotcompute-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.dotcompute</groupId>
        <artifactId>dotcompute-spring-boot-autoconfigure</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.dotcompute</groupId>
        <artifactId>dotcompute-spring-boot-starter</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.dotcompute</groupId>
        <artifactId>dotcompute-spring-ai</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.dotcompute</groupId>
        <artifactId>dotcompute-spark</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <plugins>
      <!-- Installs the list above, without the parent's, which would overrule the application's Spring Boot. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>flatten-maven-plugin</artifactId>
        <configuration>
          <updatePomFile>true</updatePomFile>
          <pomElements>
            <dependencyManagement>interpolate</dependencyManagement>
          </pomElements>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
