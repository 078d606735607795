<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>com.example</groupId>
    <artifactId>two-modules</artifactId>
    <version>1</version>
  </parent>

  <artifactId>till</artifactId>

  <dependencies>
    <dependency>
      <groupId>com.example</groupId>
      <artifactId>prices</artifactId>
      <version>1</version>
    </dependency>
    <dependency>
      <groupId>dev.weft</groupId>
      <artifactId>weft-runtime</artifactId>
      <version>0.1.0</version>
    </dependency>
  </dependencies>
</project>
