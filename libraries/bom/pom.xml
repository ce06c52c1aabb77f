<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- No parent, so that importing it manages Waybill's versions and nothing else. -->
  <groupId>dev.waybill</groupId>
  <artifactId>waybill-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.waybill</groupId>
        <artifactId>waybill-events</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.waybill</groupId>
        <artifactId>waybill-store</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.waybill</groupId>
        <artifactId>waybill-spring</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.waybill</groupId>
        <artifactId>waybill-outbox-starter</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.waybill</groupId>
        <artifactId>waybill-inbox-starter</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.waybill</groupId>
        <artifactId>waybill-relay-starter</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.waybill</groupId>
        <artifactId>waybill-connect-config</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.waybill</groupId>
        <artifactId>waybill-test-kit</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.waybill</groupId>
        <artifactId>waybill-servers</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>
</project>
