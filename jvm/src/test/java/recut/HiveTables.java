package recut;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What must hold of a Hive table, whichever engine a subclass reads it with. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(600)
abstract class HiveTables {
  static final String HIVE_FORMAT = "recut.hive.RecutInputFormat";
  static final String PLAIN_FORMAT = "recut.hadoop.mapred.RecutInputFormat";
  static final String EXPORT = "'recut.record-delimiter'='|-|\\\\n'";

  private final String program;
  private final String jars;
  private final String engine;
  private SqlSession sql;
  private Path folder;
  private int tables;

  /** As for {@link SqlSession}. */
  HiveTables(String program, String jars, String engine) {
    this.program = program;
    this.jars = jars;
    this.engine = engine;
  }

  @BeforeAll
  void start(@TempDir Path folder) throws Exception {
    this.folder = folder;
    sql = new SqlSession(folder, program, jars, engine);
    sql.run("ADD JAR " + Programs.JAR);
  }

  @AfterAll
  void stop() throws Exception {
    sql.close();
  }

  /** Makes a table of the columns id and note, over one file, and returns its name. */
  String table(String format, String properties, String text) throws Exception {
    String name = "t" + ++tables;
    Files.writeString(Files.createDirectory(folder.resolve(name)).resolve("data"), text);
    sql.run(
        """
        CREATE EXTERNAL TABLE %s (id INT, note STRING)
        ROW FORMAT DELIMITED FIELDS TERMINATED BY '|'
        STORED AS INPUTFORMAT '%s' OUTPUTFORMAT 'recut.hive.RecutOutputFormat'
        LOCATION '%s' TBLPROPERTIES (%s)\
        """
            .formatted(name, format, folder.resolve(name).toUri(), properties));
    return name;
  }

  /** Hive answers the first query by itself, and the second with a job. */
  void assertRows(String table, String... rows) throws Exception {
    assertEquals(List.of(rows), sql.run("SELECT id, note FROM " + table));
    assertEquals(List.of(rows), sql.run("SELECT id, max(note) FROM " + table + " GROUP BY id"));
  }

  void assertFails(String words, String statement) throws Exception {
    int logged = sql.log().length();
    String said = assertThrows(SQLException.class, () -> sql.run(statement)).getMessage();
    // Hive passes on no reason from MapReduce's local runner.
    said += said.contains("MapRedTask") ? sql.log().substring(logged) : "";
    assertTrue(said.contains(words), said);
  }

  @Test
  void theManualsTableReadsAnExportInManySplits() throws Exception {
    String manual = Files.readString(Programs.ROOT.resolve("docs/hive.md"));
    Matcher ddl = Pattern.compile("CREATE EXTERNAL TABLE notes[^;]*").matcher(manual);
    assertTrue(ddl.find());
    Path location = Files.createDirectory(folder.resolve("notes"));
    StringBuilder text = new StringBuilder();
    for (int id = 1; id <= 300; id++) {
      text.append(id + "|北京|two\nlines|-|\n");
    }
    Files.writeString(location.resolve("export.dat"), text);
    sql.run(ddl.group().replace("/data/notes", location.toUri().toString()));
    sql.run("ALTER TABLE notes SET TBLPROPERTIES ('recut.split-size'='3K')");
    int logged = sql.log().length();
    assertEquals(
        List.of("北京\ttwo\nlines\t300\t45150"),
        sql.run("SELECT city, note, count(*), sum(id) FROM notes GROUP BY city, note"));
    if (engine.equals("spark")) {
      assertEquals(
          List.of("0", "1", "2"), sql.run("SELECT DISTINCT spark_partition_id() FROM notes"));
    } else {
      assertTrue(sql.log().substring(logged).contains("number of splits 3"));
    }
    assertEquals(300, sql.run("SELECT * FROM notes").size());
  }

  /** Properties as they are typed, and two records that they frame. */
  static List<List<String>> spellings() {
    return List.of(
        List.of(EXPORT, "1|a\nb|-|\n2024|c|-|\n"),
        List.of("'recut.record-delimiter'='|-|\\n'", "1|a\nb|-|\n2024|c|-|\n"),
        List.of("'recut.record-delimiter'='§'", "1|a\nb§2024|c§"),
        List.of("'recut.start'='^\\\\d{1,4}\\\\b'", "1|a\nb\n2024|c\n"),
        List.of("'textinputformat.record.delimiter'='\"/\\n'", "1|a\nb\"/\n2024|c\"/\n"));
  }

  @ParameterizedTest
  @MethodSource("spellings")
  void aPropertyMeansWhatWasTyped(List<String> known) throws Exception {
    assertRows(table(PLAIN_FORMAT, known.get(0), known.get(1)), "1\ta\nb", "2024\tc");
  }

  @Test
  void aSessionsFramingServesOnlyTablesWithoutOne() throws Exception {
    String none = table(HIVE_FORMAT, "'a'='b'", "1|a\nb\n2|c\n");
    String same = table(HIVE_FORMAT, "'recut.start'='^3'", "3|a\n4\n33|c\n");
    String other = table(HIVE_FORMAT, EXPORT, "5|a\n6|-|\n");
    // Taken for escaped, this would hold a backspace.
    sql.run("SET recut.start=^[0-9]\\b");
    try {
      assertRows(none, "1\ta\nb", "2\tc");
      assertRows(same, "3\ta\n4", "33\tc");
      assertRows(other, "5\ta\n6");
      String all = "(SELECT * FROM %s UNION ALL SELECT * FROM %s UNION ALL SELECT * FROM %s) u";
      assertRows(
          all.formatted(same, other, none), "1\ta\nb", "2\tc", "3\ta\n4", "33\tc", "5\ta\n6");
    } finally {
      sql.run("RESET recut.start");
    }
  }

  @Test
  void joinedTablesKeepTheirOwnOptions() throws Exception {
    String titled = table(HIVE_FORMAT, EXPORT + ", 'recut.skip'='1'", "title\n1|a\nb|-|\n");
    String other = table(HIVE_FORMAT, "'recut.record-delimiter'='§'", "1|c\nd§");
    assertEquals(
        List.of("a\nb\tc\nd"),
        sql.run(
            "SELECT a.note, b.note FROM %s a JOIN %s b ON a.id = b.id".formatted(titled, other)));
  }

  /** Properties, and a file of which they leave the rows 1 to 4. */
  static List<List<String>> countedLines() {
    String head = "'skip.header.line.count'='1', ";
    String both = "'skip.header.line.count'='2', 'skip.footer.line.count'='1', ";
    String csv = "'recut.csv'='true', 'recut.sep'='|'";
    String rows = "1|a\nb#2|a\nb#3|a\nb#4|a\nb#";
    String lines = rows.replace('#', '\n');
    String quoted = lines.replace("a\nb", "\"a\nb\"");
    return List.of(
        List.of(head + EXPORT, ("7|c#" + rows).replace("#", "|-|\n")),
        List.of(both + "'recut.record-delimiter'='#'", "7|more than a split#8|c#" + rows + "9|c#"),
        List.of(head + "'recut.start'='^[0-9]'", "7|c\n" + lines),
        List.of(both + csv, "7|c\n8|c\n" + quoted + "9|c\n"),
        List.of(head + csv + ", 'recut.header'='true'", "id|note\n" + quoted));
  }

  @ParameterizedTest
  @MethodSource("countedLines")
  void hivesOwnLineCountsHoldOnceForEachFile(List<String> known) throws Exception {
    String table = table(HIVE_FORMAT, known.get(0) + ", 'recut.split-size'='16'", known.get(1));
    Files.writeString(folder.resolve(table).resolve("more"), known.get(1));
    assertEquals(
        List.of("1", "1", "2", "2", "3", "3", "4", "4"), sql.run("SELECT id FROM " + table));
    assertEquals(List.of("8\t20"), sql.run("SELECT count(*), sum(id) FROM " + table));
  }

  @Test
  void lineCountsHoldOnlyForTheirOwnTable() throws Exception {
    String counted =
        table(HIVE_FORMAT, EXPORT + ", 'skip.header.line.count'='1'", "1|a|-|\n2|b|-|\n");
    String plain = table(HIVE_FORMAT, EXPORT, "1|c|-|\n2|d|-|\n");
    assertEquals(
        List.of("b\td", "none\tc"),
        sql.run(
            "SELECT coalesce(a.note, 'none'), b.note FROM %s b LEFT JOIN %s a ON a.id = b.id"
                .formatted(plain, counted)));
    assertFails("a table with skip.header", "INSERT INTO " + counted + " VALUES (3, 'e')");
  }

  @Test
  void headerFalseKeepsTheFirstRow() throws Exception {
    String properties = "'recut.csv'='true', 'recut.sep'='|'";
    String text = "1|a\n2|b\n3|c\n";
    assertFails("recut.header=false", "SELECT * FROM " + table(HIVE_FORMAT, properties, text));
    String table = table(HIVE_FORMAT, properties + ", 'recut.header'='false'", text);
    assertEquals(List.of("1\ta", "2\tb", "3\tc"), sql.run("SELECT * FROM " + table));
  }

  @Test
  void aFramingThatMatchesNothingFailsTheQuery() throws Exception {
    String table = table(HIVE_FORMAT, EXPORT, "1|a\n2\n");
    assertFails("the delimiter '|-|\\n' never occurs", "SELECT * FROM " + table);
    assertFails("never occurs", "SELECT max(note) FROM " + table);
    sql.run("ALTER TABLE " + table + " SET TBLPROPERTIES ('recut.unmatched'='warn')");
    assertEquals(List.of("1\ta\n2\n"), sql.run("SELECT * FROM " + table));
  }

  @Test
  void insertedRowsAreReadBack() throws Exception {
    String from = table(HIVE_FORMAT, "'recut.record-delimiter'='§'", "2|c\nd§3|e§");
    String header = ", 'recut.header'='true', 'recut.sep'='|'";
    String to = table(HIVE_FORMAT, EXPORT + header, "id|note|-|\n1|a\nb|-|\n");
    sql.run("INSERT INTO " + to + " SELECT * FROM " + from);
    assertRows(to, "1\ta\nb", "2\tc\nd", "3\te");

    // Now a reducer writes, and the splits are Hive's own.
    String plain = table(PLAIN_FORMAT, "'recut.record-delimiter'='§'", "2|c\nd§3|e§");
    sql.run(
        "INSERT OVERWRITE TABLE " + to + " SELECT id, max(note) FROM " + plain + " GROUP BY id");
    assertRows(to, "2\tc\nd", "3\te");

    sql.run("SET hive.exec.compress.output=true");
    try {
      sql.run("INSERT INTO " + from + " VALUES (4, 'f\\ng'), (5, NULL)");
    } finally {
      sql.run("RESET hive.exec.compress.output");
    }
    assertTrue(
        folder.resolve(from).toFile().list((in, name) -> name.endsWith(".deflate")).length > 0);
    assertEquals(
        List.of("2\tc\nd", "3\te", "4\tf\ng", "5\tnone"),
        sql.run("SELECT id, coalesce(note, 'none') FROM " + from));
  }

  @Test
  void aTableIsCreatedFromAQuery() throws Exception {
    String from = table(HIVE_FORMAT, "'recut.start'='^[0-9]'", "1|a\nb\n2|c\n");
    sql.run(
        """
        CREATE TABLE copied STORED AS INPUTFORMAT '%s' OUTPUTFORMAT 'recut.hive.RecutOutputFormat'
        TBLPROPERTIES (%s) AS SELECT * FROM %s\
        """
            .formatted(HIVE_FORMAT, EXPORT, from));
    assertRows("copied", "1\ta\nb", "2\tc");
  }

  @Test
  void whatWouldBeReadBackDifferentlyIsNotInserted() throws Exception {
    String table = table(HIVE_FORMAT, EXPORT, "1|a|-|\n");
    assertFails("read back cut short", "INSERT INTO " + table + " VALUES (2, 'b|-|\\r\\nc')");
    assertRows(table, "1\ta");
    String log = table(HIVE_FORMAT, "'recut.start'='^1'", "1|a\n");
    assertFails("a table with recut.start", "INSERT INTO " + log + " VALUES (2, 'b')");
  }

  @Test
  void partitionsHaveTheTablesFraming() throws Exception {
    sql.run(
        """
        CREATE TABLE days (id INT, note STRING) PARTITIONED BY (day INT)
        STORED AS INPUTFORMAT '%s' OUTPUTFORMAT 'recut.hive.RecutOutputFormat' TBLPROPERTIES (%s)\
        """
            .formatted(HIVE_FORMAT, EXPORT));
    sql.run("INSERT INTO days PARTITION (day=1) VALUES (1, 'a\\nb'), (2, 'c')");
    sql.run("INSERT INTO days PARTITION (day=2) VALUES (3, 'd\\ne')");
    assertRows("days", "1\ta\nb", "2\tc", "3\td\ne");
  }
}
