<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.dotcompute</groupId>
  <artifactId>dotcompute-parent</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <name>DotCompute for Spring Boot</name>
  <description>Runs Java loops and OpenCL C kernels on a GPU from a Spring Boot service.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>

  <modules>
    <module>dotcompute-bom</module>
    <module>dotcompute-core</module>
    <module>dotcompute-spring-boot-autoconfigure</module>
    <module>dotcompute-spring-boot-starter</module>
    <module>dotcompute-spark</module>
  </modules>

  <properties>
    <commons-text.version>1.15.0</commons-text.version>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <argLine/>
    <spring-boot.version>4.2.0</spring-boot.version>
    <spring-ai.version>2.0.2</spring-ai.version>
    <archunit.version>1.5.1</archunit.version>
    <asm.version>9.11.1</asm.version>
    <!-- The last Error Prone that runs on JDK 17. -->
    <error-prone.version>2.42.0</error-prone.version>
    <jna.version>5.19.1</jna.version>
    <jocl.version>2.0.6</jocl.version>
    <nullaway.version>0.14.4</nullaway.version>
    <error-prone.options>-XepDisableWarningsInGeneratedCode -Xep:DoNotCallSuggester:OFF -XepExcludedPaths:.*/target/generated-.*</error-prone.options>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.ow2.asm</groupId>
        <artifactId>asm-bom</artifactId>
        <version>${asm.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.springframework.boot</groupId>
        <artifactId>spring-boot-dependencies</artifactId>
        <version>${spring-boot.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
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
        <groupId>org.jocl</groupId>
        <artifactId>jocl</artifactId>
        <version>${jocl.version}</version>
      </dependency>
      <dependency>
        <groupId>net.java.dev.jna</groupId>
        <artifactId>jna</artifactId>
        <version>${jna.version}</version>
      </dependency>
      <dependency>
        <groupId>com.tngtech.archunit</groupId>
        <artifactId>archunit</artifactId>
        <version>${archunit.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>${project.basedir}/..</directory>
        <includes>
          <include>LICENSE</include>
        </includes>
        <targetPath>META-INF</targetPath>
      </resource>
    </resources>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.16.0</version>
          <configuration>
            <parameters>true</parameters>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.6.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-failsafe-plugin</artifactId>
          <version>3.6.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-deploy-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
        <plugin>
          <groupId>org.springframework.boot</groupId>
          <artifactId>spring-boot-maven-plugin</artifactId>
          <version>${spring-boot.version}</version>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
          <configuration>
            <java>
              <palantirJavaFormat>
                <version>2.103.0</version>
              </palantirJavaFormat>
            </java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <!-- The installed POMs name each version, and have no parent and no imported BOM. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>flatten-maven-plugin</artifactId>
        <!-- The last that runs on Maven 3.8. -->
        <version>1.8.0</version>
        <configuration>
          <flattenMode>oss</flattenMode>
        </configuration>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals>
              <goal>flatten</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Format, lint and nullness checks. -Dquick leaves them out. -->
    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <failOnWarning>true</failOnWarning>
              <compilerArgs>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
              <annotationProcessorPaths combine.children="append">
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>${error-prone.version}</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>${nullaway.version}</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-Xplugin:ErrorProne ${error-prone.options} -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=io.dotcompute</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-Xplugin:ErrorProne ${error-prone.options} -Xep:NullAway:OFF -XepOpt:NullAway:AnnotatedPackages=io.dotcompute</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- -Dquick leaves out the module that needs the Kotlin compiler. -->
    <profile>
      <id>tool-tests</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <modules>
        <module>tool-tests</module>
      </modules>
    </profile>

    <!-- For bin/test. A test JVM ends before the optimising JIT compiler has paid for itself. -->
    <profile>
      <id>test-jvms</id>
      <properties>
        <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC</argLine>
      </properties>
    </profile>

    <!-- Spring AI 2 and the applications are written for Spring Boot 4, and their POMs cannot be read under 3.5. -->
    <profile>
      <id>boot4</id>
      <activation>
        <property>
          <name>!boot3</name>
        </property>
      </activation>
      <modules>
        <module>dotcompute-spring-ai</module>
        <module>sample-app</module>
        <module>benchmarks</module>
      </modules>
    </profile>

    <!-- For running tests that are already compiled on a spring-boot.version of 3.5, which does not manage these. -->
    <profile>
      <id>boot3</id>
      <activation>
        <property>
          <name>boot3</name>
        </property>
      </activation>
      <dependencyManagement>
        <dependencies>
          <dependency>
            <groupId>tools.jackson</groupId>
            <artifactId>jackson-bom</artifactId>
            <version>3.1.8</version>
            <type>pom</type>
            <scope>import</scope>
          </dependency>
          <dependency>
            <groupId>org.jspecify</groupId>
            <artifactId>jspecify</artifactId>
            <version>1.0.1</version>
          </dependency>
        </dependencies>
      </dependencyManagement>
    </profile>

    <!-- Adds the sources and Javadoc jars. -->
    <profile>
      <id>release</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <version>3.4.0</version>
            <executions>
              <execution>
                <goals>
                  <goal>jar-no-fork</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <version>3.12.0</version>
            <configuration>
              <!-- Of an auto-configuration only the name is public, and its annotations name internal types. -->
              <excludePackageNames>*.internal:*.internal.*:*.spring.autoconfigure:*.spring.ai.autoconfigure:*.spring.actuate</excludePackageNames>
              <doclint>all,-missing</doclint>
              <failOnWarnings>true</failOnWarnings>
              <detectJavaApiLink>false</detectJavaApiLink>
              <detectOfflineLinks>false</detectOfflineLinks>
              <legacyMode>true</legacyMode>
              <bottom>Licensed under the Apache License, Version 2.0.</bottom>
              <quiet>true</quiet>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>jar</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- Compares the public API with the jars in the folder api.baseline, which bin/check-api builds. -->
    <profile>
      <id>compatibility</id>
      <activation>
        <property>
          <name>api.baseline</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>com.github.siom79.japicmp</groupId>
            <artifactId>japicmp-maven-plugin</artifactId>
            <version>0.27.0</version>
            <configuration>
              <oldVersion>
                <file>
                  <path>${api.baseline}/${project.artifactId}.jar</path>
                </file>
              </oldVersion>
              <parameter>
                <excludes>
                  <exclude>*.internal</exclude>
                  <!-- japicmp takes a new annotation attribute for an abstract method, though it has a default. -->
                  <exclude>io.dotcompute.spring.test.ComputeTest#raceCheck()</exclude>
                </excludes>
                <!-- A released class may extend an internal type that has since been renamed. -->
                <ignoreMissingClassesByRegularExpressions>
                  <ignoreMissingClassesByRegularExpression>io\.dotcompute\.(.*\.)?internal\..*</ignoreMissingClassesByRegularExpression>
                </ignoreMissingClassesByRegularExpressions>
                <onlyModified>true</onlyModified>
                <breakBuildOnBinaryIncompatibleModifications>true</breakBuildOnBinaryIncompatibleModifications>
                <breakBuildOnSourceIncompatibleModifications>true</breakBuildOnSourceIncompatibleModifications>
                <!-- Users implement only the functional interfaces, and javac keeps those to one method. -->
                <overrideCompatibilityChangeParameters>
                  <overrideCompatibilityChangeParameter>
                    <compatibilityChange>METHOD_ADDED_TO_INTERFACE</compatibilityChange>
                    <binaryCompatible>true</binaryCompatible>
                    <sourceCompatible>true</sourceCompatible>
                    <semanticVersionLevel>MINOR</semanticVersionLevel>
                  </overrideCompatibilityChangeParameter>
                </overrideCompatibilityChangeParameters>
              </parameter>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>cmp</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
