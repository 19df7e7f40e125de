<?xml version="1.0" encoding="UTF-8"?>
<!-- Spark with its Hive support, which Sql.java runs on. ../../../test gives the versions. Nothing is built from
     this file. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>recut</groupId>
  <artifactId>test-spark-hive</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-hive_${scala}</artifactId>
      <version>${spark}</version>
    </dependency>
  </dependencies>
</project>
