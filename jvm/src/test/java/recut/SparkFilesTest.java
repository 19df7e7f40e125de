package recut;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static recut.LocalSpark.assertFails;
import static recut.LocalSpark.driverWarnings;
import static recut.LocalSpark.recut;
import static recut.LocalSpark.rows;
import static recut.LocalSpark.write;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What Spark expects of any source of files: listing, partitions, packing and the catalog. */
class SparkFilesTest {
  private final SparkSession spark = LocalSpark.SESSION;
  @TempDir Path folder;

  @AfterEach
  void dropTable() {
    spark.catalog().dropTempView("t");
    spark.sql("DROP TABLE IF EXISTS t");
  }

  private List<String> values(String... options) {
    return rows(recut(options).load(folder.toString()).select("value"));
  }

  @Test
  void filesAreListedBySparksRulesAndInSubdirectories() throws Exception {
    for (String name :
        List.of(
            "_day=1/a",
            "b",
            "b._COPYING_",
            "sub/c.txt",
            "sub/_temporary/d",
            ".e",
            "_SUCCESS",
            "sub-f")) {
      write(folder, name, name + "\n");
    }
    write(folder, "empty", "");
    assertEquals(List.of("_day=1/a", "b", "sub/c.txt", "sub-f"), values());
    assertEquals(List.of("sub/c.txt"), values("pathGlobFilter=*.txt"));
    assertEquals(List.of(), values("modifiedBefore=2001-01-01T00:00:00"));
    assertEquals(
        List.of("sub/c.txt", "sub-f", "b"),
        rows(recut().load(folder + "/sub*", folder + "/b").select("value")));
    assertFails("missing", () -> recut().load(folder + "/missing"));
  }

  @Test
  void aDirectoryWithoutDataHasNoRows() throws Exception {
    assertEquals(List.of(), rows(recut("header").schema("n int").load(folder.toString())));
    write(folder, "part-0.csv", "");
    assertEquals(List.of(), rows(recut("header").schema("n int").load(folder.toString())));
    assertFails("no data", () -> recut("inferSchema").load(folder.toString()));
  }

  @Test
  void aTablesFramingReplacesTheSessions() throws Exception {
    write(folder, "a", "1;2|3\n");
    spark.conf().set("recut.record-delimiter", ";");
    try {
      assertEquals(List.of("1", "2|3\n"), values());
      assertEquals(List.of("1;2|3"), values("lines=1"));
      assertEquals(List.of("1;2", "3\n"), values("textinputformat.record.delimiter=|"));
    } finally {
      spark.conf().unset("recut.record-delimiter");
    }
  }

  @Test
  void subdirectoriesCanBeLeftOut() throws Exception {
    write(folder, "a", "a\n");
    write(folder, "sub/b", "b\n");
    assertEquals(List.of("a"), values("recursiveFileLookup=false"));
    assertEquals(
        List.of("a"),
        values("mapreduce.input.fileinputformat.input.dir.nonrecursive.ignore.subdirs"));
    assertEquals(List.of("a", "b"), rows(recut().schema("s string").load(folder.toString())));
  }

  @Test
  void onlyWhatAStreamingSinkCommittedIsRead() throws Exception {
    write(folder, "in/a", "{\"n\": 1, \"day\": 5}\n");
    String out = folder + "/out";
    spark
        .readStream()
        .schema("n int, day int")
        .json(folder + "/in")
        .writeStream()
        .format("json")
        .partitionBy("day")
        .option("checkpointLocation", folder + "/checkpoint")
        .trigger(Trigger.AvailableNow())
        .start(out)
        .awaitTermination();
    write(folder, "out/day=5/part-of-a-failed-batch.json", "{\"n\": 2}\n");
    assertEquals(List.of("{\"n\":1}"), rows(recut().load(out).select("value")));
    assertEquals(List.of("1|5"), rows(recut().schema("n int").load(out)));
  }

  private void writePartitions() throws Exception {
    write(folder, "day=1/city=a%2Fb/x.csv", "n\n1\n2\n");
    write(folder, "day=2/city=__HIVE_DEFAULT_PARTITION__/x.csv", "n\n3\n");
    write(folder, "day=3/city=c/x.csv", "n\n4\n");
  }

  @Test
  void directoriesGivePartitionColumns() throws Exception {
    writePartitions();
    String all = folder.toString();
    List<String> expected = List.of("1|1|a/b", "2|1|a/b", "3|2|null", "4|3|c");
    Dataset<Row> given = recut().schema("n long").load(all);
    assertEquals(spark.read().schema("n long").csv(all).schema(), given.schema());
    assertEquals(expected, rows(given));
    assertEquals(expected, rows(recut("inferSchema").load(all)));
    assertEquals(List.of("a/b", "a/b", "null", "c"), rows(given.select("city")));

    Dataset<Row> retyped = recut().schema("DAY string, n int").load(all);
    assertEquals(spark.read().schema("DAY string, n int").csv(all).schema(), retyped.schema());
    assertEquals(expected, rows(retyped));

    assertEquals(List.of("4|c"), rows(recut().schema("n int").load(all + "/day=3")));
    assertEquals(
        List.of("4|3|c"), rows(recut("basePath=" + all).schema("n int").load(all + "/day=3")));
    assertEquals(List.of("value", "offset", "file"), List.of(recut().load(all).columns()));
    Dataset<Row> text = recut().schema("value string, offset long, file string, day int").load(all);
    assertEquals(List.of("3|2"), rows(text.where("day = 2").select("value", "day")));
  }

  @Test
  void aFilterOnPartitionsOpensNoOtherFile() throws Exception {
    writePartitions();
    write(folder, "day=4/city=d/x.csv", "n\nbad\n");
    Dataset<Row> table = recut("header").schema("n int").load(folder.toString());
    assertFails("'bad'", table::collect);
    assertEquals(List.of("2|1|a/b", "3|2|null"), rows(table.where("day < 3 and n > 1")));
    assertEquals(List.of("4|3|c"), rows(table.where("upper(city) = 'C'")));
    assertEquals(List.of(), rows(table.where("day = 9")));
    table.createTempView("t");
    assertEquals(
        List.of("3"),
        rows(spark.sql("SELECT n FROM t WHERE day < 4 AND day = (SELECT max(id) FROM range(3))")));
  }

  @Test
  void smallFilesShareATaskAndKeepTheirOrder() throws Exception {
    List<String> expected = new ArrayList<>();
    for (int i = 100; i < 200; i++) {
      String file = write(folder, i + ".csv", "n\n" + i + " ".repeat(i % 7) + "\n");
      expected.add(i + "|" + Path.of(file).toUri());
    }
    Dataset<Row> table = recut().schema("n int").load(folder.toString());
    assertEquals(
        spark.read().csv(folder.toString()).rdd().getNumPartitions(),
        table.rdd().getNumPartitions());
    assertEquals(expected, rows(table.selectExpr("n", "input_file_name()")));
    assertEquals(100, recut().load(folder.toString()).select("file").distinct().count());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "CREATE TABLE t USING recut LOCATION '%s'; value",
        "CREATE TABLE t USING recut OPTIONS (path '%s', csv 'true'); value",
        "CREATE TABLE t USING recut OPTIONS (inferSchema 'true') LOCATION '%s'; N",
        "CREATE TABLE t (n int, s varchar(9)) USING recut COMMENT 'c' LOCATION '%s'; n",
        "CREATE TABLE t (n int) USING recut OPTIONS (`split-size` '1M') LOCATION '%s'"
            + " TBLPROPERTIES (team = 'x'); n",
        "CREATE TEMPORARY VIEW t USING recut OPTIONS (path '%s'); value",
        "CREATE TEMPORARY VIEW t (n int) USING recut OPTIONS (path '%s'); n"
      })
  void aTableOfTheCatalogSeesNewFiles(String statement, String column) throws Exception {
    write(folder, "a.csv", "n\n1\n");
    spark.sql(statement.formatted(folder));
    String query = "SELECT " + column + " FROM t";
    assertEquals(List.of("1"), rows(spark.sql(query)));
    write(folder, "b.csv", "n\n2\n");
    spark.sql("REFRESH TABLE t");
    assertEquals(List.of("1", "2"), rows(spark.sql(query)));
    assertEquals(2, spark.table("t").count());
  }

  @Test
  void aCachedTableIsRefreshed() throws Exception {
    write(folder, "a.csv", "n\n1\n");
    spark.sql("CREATE TABLE t (n int) USING recut LOCATION '" + folder + "'");
    spark.sql("CACHE TABLE t");
    write(folder, "b.csv", "n\n2\n");
    assertEquals(List.of("1"), rows(spark.table("t")));
    spark.sql("REFRESH TABLE t");
    assertEquals(List.of("1", "2"), rows(spark.table("t")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "(n int, day int, city string) USING recut PARTITIONED BY (day, city)",
        "(n int, day int, city string) USING recut",
        "USING recut OPTIONS (inferSchema 'true')"
      })
  void aTableOfTheCatalogHasPartitions(String definition) throws Exception {
    writePartitions();
    spark.sql("CREATE TABLE t " + definition + " LOCATION '" + folder + "'");
    assertEquals(4, spark.table("t").count());
    write(folder, "day=4/city=d/x.csv", "n\nbad\n");
    assertEquals(
        List.of("3|2|null", "4|3|c"), rows(spark.sql("SELECT * FROM t WHERE day IN (2, 3)")));
    assertFails("'bad'", spark.table("t")::collect); // the types stay as they were
  }

  @Test
  void theCatalogPassesADelimiterOnAsItIs() throws Exception {
    write(folder, "export.dat", "1§a\nb|-|\n2§c|-|\n");
    spark.sql(
        "CREATE TABLE t (id int, note string) USING recut"
            + " OPTIONS (`record-delimiter` '|-|\\n', sep '§') LOCATION '%s'".formatted(folder));
    assertEquals(List.of("1|a\nb", "2|c"), rows(spark.table("t")));
    assertThrows(Exception.class, () -> spark.sql("INSERT OVERWRITE t VALUES (3, 'd')"));
    assertEquals(2, spark.table("t").count());
  }

  /** Spark 3.5 keeps the options of a table's first use, for its own readers too. */
  @Test
  void aTableOfTheCatalogTakesTheOptionsOfARead() throws Exception {
    write(folder, "a.csv", "1,none\n");
    spark.sql(
        "CREATE TABLE t (n string, s string) USING recut OPTIONS (header 'false', sep ',')"
            + " LOCATION '%s'".formatted(folder));
    assertEquals(List.of("1|null"), rows(spark.read().option("nullValue", "none").table("t")));
    spark.sql("REFRESH TABLE t");
    assertEquals(List.of("1|none"), rows(spark.table("t")));
  }

  @Test
  void aCachedFrameFollowsItsPath() throws Exception {
    write(folder, "in/a.json", "{\"n\": 1}\n");
    Dataset<Row> table = recut().schema("n int").load(folder + "/in").cache();
    assertEquals(1, table.count());
    write(folder, "in/b.json", "{\"n\": 2}\n");
    spark.catalog().refreshByPath(folder + "/other");
    assertEquals(1, table.count());
    spark.catalog().refreshByPath(folder.toString());
    assertEquals(2, table.count());
    spark.range(1).toDF("n").write().mode("append").json(folder + "/in");
    assertEquals(3, table.count());
    table.unpersist();
  }

  @Test
  void theInputFilesAreThoseOfSparksReader() throws Exception {
    writePartitions();
    Set<String> expected = Set.of(spark.read().csv(folder.toString()).inputFiles());
    assertEquals(3, expected.size());
    assertEquals(expected, Set.of(recut().load(folder.toString()).inputFiles()));
    spark.sql("CREATE TABLE t (n int, day int) USING recut LOCATION '" + folder + "'");
    assertEquals(expected, Set.of(spark.table("t").inputFiles()));
  }

  @ParameterizedTest
  @CsvSource({"b.json.gz, 1M", "b.json.gz, 16", "b.json.snappy, 1M"})
  void corruptFilesAreLeftOutOnRequest(String name, String size) throws Exception {
    write(folder, "a.json", "{\"n\": 1}\n");
    Files.write(folder.resolve(name), Arrays.copyOf(new byte[] {0x1f, (byte) 0x8b, 8, 0, 9}, 40));
    write(folder, "c.json", "{\"n\": 3}\n");
    String all = folder.toString();
    Function<String, DataFrameReader> with = option -> recut("json", "split-size=" + size, option);
    assertFails(name, with.apply("ignoreMissingFiles").schema("n int").load(all)::collect);
    Dataset<Row> table = with.apply("ignoreCorruptFiles").schema("n int").load(all);
    List<String> warnings = driverWarnings(() -> assertEquals(List.of("1", "3"), rows(table)));
    assertTrue(warnings.stream().anyMatch(text -> text.contains(name)), warnings::toString);
    assertEquals(
        List.of("1", "3"),
        rows(with.apply("ignoreCorruptFiles").option("inferSchema", true).load(all)));

    spark.conf().set("spark.sql.files.ignoreCorruptFiles", true);
    try {
      assertEquals(2, with.apply("json").load(all).count());
      assertFails(name, with.apply("ignoreCorruptFiles=false").load(all)::count);
      write(folder, "d.json", "{\"n\": \"text\"}\n");
      assertFails("d.json", table.select("n")::collect);
    } finally {
      spark.conf().unset("spark.sql.files.ignoreCorruptFiles");
    }
  }

  @Test
  void missingFilesAreLeftOutOnRequest() throws Exception {
    String[] files = {write(folder, "a", "a\n"), write(folder, "b", "b\n")};
    Dataset<Row> strict = recut("ignoreCorruptFiles").load(files).select("value");
    Dataset<Row> lenient = recut("ignoreMissingFiles").load(files).select("value");
    strict.queryExecution().toRdd().partitions();
    lenient.queryExecution().toRdd().partitions();
    Files.delete(folder.resolve("a"));
    assertFails(files[0], strict::collect);
    assertEquals(List.of("b"), rows(lenient));
    assertEquals(1, lenient.count(), "a query that lists the files again");
  }

  @Test
  void rejectsAreWrittenOnceWhateverTheTasksAndTheOtherFiles() throws Exception {
    write(folder, "in/b.json", "{\"n\": 1}\n".repeat(999));
    Path bad = folder.resolve("bad");
    Supplier<Dataset<Row>> load =
        () -> recut("rejects=" + bad).schema("n int").load(folder + "/in");
    assertEquals(999, load.get().count());
    assertEquals(0, bad.toFile().list().length);

    write(folder, "in/c.json", ("{\"n\": 1}\n".repeat(499) + "{\"n\": []}\n").repeat(4));
    spark.conf().set("spark.sql.files.openCostInBytes", 1);
    try {
      for (int tasks : new int[] {2, 7}) {
        spark.conf().set("spark.sql.files.minPartitionNum", tasks);
        load.get().count();
        assertEquals(4, spark.read().text(bad.toString()).count());
        write(folder, "in/a.json", "{\"n\": 1}\n");
      }
    } finally {
      spark.conf().unset("spark.sql.files.openCostInBytes");
      spark.conf().unset("spark.sql.files.minPartitionNum");
    }
  }

  @Test
  void aFileRewrittenAfterLoadIsReadWhole() throws Exception {
    String file = write(folder, "a.csv", "a,b\n1,1\n2,200");
    Dataset<Row> table = recut().load(file);
    write(folder, "a.csv", "a,b\n1,1\n2,2000\n");
    assertEquals(List.of("1,1", "2,2000"), rows(table.select("value")));
  }

  @ParameterizedTest
  @CsvSource({
    "record-delimiter=|-|, 1M",
    "record-delimiter=|-|, 1K",
    "start=^\\d{4}-, 1M",
    "start=^\\d{4}-, 1K",
    "xml=row, 1M",
    "xml=row, 1K"
  })
  void aFramingThatNeverMatchesIsReportedOnTheDriver(String framing, String size) throws Exception {
    String file = write(folder, "in.dat", "<a>\n" + "<b>text</b>\n".repeat(400) + "</a>\n");
    List<String> warnings =
        driverWarnings(() -> recut(framing, "split-size=" + size).load(file).count());
    assertTrue(warnings.stream().anyMatch(text -> text.contains("in.dat")), warnings::toString);
    assertFails(
        "in.dat", () -> recut(framing, "split-size=" + size, "unmatched=fail").load(file).count());
  }

  @Test
  void aTasksWarningReachesTheDriverOnce() throws Exception {
    String file = write(folder, "a.csv", "a,b\n1,2\n3\n");
    Dataset<Row> table = recut().schema("a int, b int").load(file);
    List<String> warnings =
        driverWarnings(
            () -> {
              assertEquals(List.of("1|2", "3|null"), rows(table));
              assertEquals(2, table.count());
            });
    assertEquals(1, warnings.size(), warnings::toString);
    assertTrue(warnings.get(0).contains("a.csv"), warnings::toString);
  }
}
