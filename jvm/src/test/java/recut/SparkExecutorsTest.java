package recut;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Two executors in JVMs of their own. The jar comes by ADD JAR, and Kryo takes only the classes
 * that Spark has registered.
 */
@Timeout(300)
class SparkExecutorsTest {
  @TempDir static Path folder;
  private static SqlSession sql;

  @BeforeAll
  static void start() throws Exception {
    String withoutRecut =
        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> entry.endsWith(".jar") && !entry.endsWith("/recut.jar"))
            .collect(Collectors.joining(File.pathSeparator));
    Files.writeString(Programs.ROOT.resolve("jvm/target/executors-jars"), withoutRecut);
    sql = new SqlSession(folder, "spark-hive", "executors", "cluster");
    sql.run("ADD JAR " + Programs.JAR);
  }

  @AfterAll
  static void stop() throws Exception {
    sql.close();
  }

  private static void view(String columns, String options, String name, String text)
      throws Exception {
    Files.writeString(folder.resolve(name), text);
    sql.run(
        "CREATE OR REPLACE TEMPORARY VIEW t %s USING recut OPTIONS (path '%s', %s)"
            .formatted(columns, name, options));
  }

  @Test
  void stagesPlanTheSplitsAndInferTheTypes() throws Exception {
    String options = "inferSchema 'true', `split-size` '4K', `client-limit` '1'";
    view("", options, "a.json", "[" + "{\"n\": 2,\n\"s\": {\"t\": \"a\"}},".repeat(999) + "{}]");
    assertEquals(List.of("1000\t1998\ta"), sql.run("SELECT count(*), sum(n), max(s.t) FROM t"));
    assertTrue(sql.run("SELECT DISTINCT spark_partition_id() FROM t").size() > 4);
  }

  @Test
  void aRelativeFolderOfRejectsIsTheDrivers() throws Exception {
    String text = "{\"n\": 1}\n{\"n\": \"one\"}\n";
    view("(n int)", "json 'true'", "b.json", text);
    String said = assertThrows(SQLException.class, () -> sql.run("TABLE t")).getMessage();
    assertTrue(said.contains("b.json"), said);
    view("(n int)", "rejects 'bad'", "b.json", text);
    assertEquals(List.of("1"), sql.run("TABLE t"));
    assertEquals(List.of("2"), sql.run("SELECT line FROM json.`" + folder + "/bad`"));
  }

  @Test
  void anExecutorsWarningIsInTheDriversLog() throws Exception {
    view("", "`record-delimiter` '#'", "c.dat", "a\nb\n");
    assertEquals(List.of("1"), sql.run("SELECT count(*) FROM t"));
    assertTrue(sql.log().contains("c.dat: the delimiter '#' never occurs"), sql.log());
  }
}
