<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.paystream</groupId>
    <artifactId>paystream</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>paystream-system-tests</artifactId>
  <description>Tests of the whole product on real Postgres and Kafka.</description>

  <properties>
    <excluded.tags>long</excluded.tags>
    <test.jvms>2</test.jvms>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.paystream</groupId>
      <artifactId>paystream-cli</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.paystream</groupId>
      <artifactId>paystream-simulators</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.paystream</groupId>
      <artifactId>paystream-channels</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.paystream</groupId>
      <artifactId>paystream-provider-api</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.standardwebhooks</groupId>
      <artifactId>standardwebhooks</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.testcontainers</groupId>
      <artifactId>testcontainers-kafka</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.testcontainers</groupId>
      <artifactId>testcontainers-postgresql</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.networknt</groupId>
      <artifactId>json-schema-validator</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jsoup</groupId>
      <artifactId>jsoup</artifactId>
      <version>1.24.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- Every test here runs in the integration-test phase, so that `package` stays quick. -->
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <skipTests>true</skipTests>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <includes>
            <include>**/*IT.java</include>
            <include>**/*Test.java</include>
          </includes>
          <excludedGroups>${excluded.tags}</excludedGroups>
          <!-- Tests mostly wait, so a few JVMs run side by side, each with servers that its tests share.
               They are too short-lived for the optimizing compiler to pay. -->
          <forkCount>${test.jvms}</forkCount>
          <reuseForks>true</reuseForks>
          <!-- A zone that is neither UTC nor any channel's shows up code that leans on the default. -->
          <argLine>-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=240m --sun-misc-unsafe-memory-access=allow --enable-native-access=ALL-UNNAMED -Duser.timezone=Asia/Kathmandu</argLine>
          <systemPropertyVariables>
            <paystream.distribution>${maven.multiModuleProjectDirectory}/cli/target/paystream</paystream.distribution>
            <paystream.project>${maven.multiModuleProjectDirectory}</paystream.project>
            <jqwik.database>${project.build.directory}/jqwik-database</jqwik.database>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>long</id>
      <properties>
        <excluded.tags/>
        <test.jvms>1</test.jvms>
      </properties>
      <dependencies>
        <dependency>
          <!-- Only so that it is built first. The worker has a classpath of its own. -->
          <groupId>io.paystream</groupId>
          <artifactId>paystream-connect-worker</artifactId>
          <version>${project.version}</version>
          <type>pom</type>
          <scope>test</scope>
          <exclusions>
            <exclusion>
              <groupId>*</groupId>
              <artifactId>*</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
