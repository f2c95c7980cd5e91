<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.duewheel</groupId>
    <artifactId>duewheel-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>duewheel-rabbitmq</artifactId>
  <name>Duewheel RabbitMQ target</name>
  <description>Pushes events to a RabbitMQ exchange.</description>

  <properties>
    <module.name>dev.duewheel.rabbitmq</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.duewheel</groupId>
      <artifactId>duewheel-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.rabbitmq</groupId>
      <artifactId>amqp-client</artifactId>
      <version>5.38.0</version>
    </dependency>

    <dependency>
      <groupId>dev.duewheel</groupId>
      <artifactId>broker-suite</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <version>${slf4j.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
