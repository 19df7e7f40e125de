package recut;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static recut.LocalSpark.assertFails;
import static recut.LocalSpark.recut;
import static recut.LocalSpark.rows;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The source writes nothing, and lets no write delete what it is about to read. */
class SparkWritingTest {
  private final SparkSession spark = LocalSpark.SESSION;
  @TempDir Path folder;

  @AfterEach
  void dropTables() {
    spark.catalog().clearCache();
    spark.catalog().dropTempView("source");
    spark.sql("DROP TABLE IF EXISTS source");
    spark.sql("DROP TABLE IF EXISTS target");
  }

  /** Makes the table target, with one row, and returns a reading of its files. */
  private Dataset<Row> readTarget() {
    spark.sql("CREATE TABLE target (n int) USING json LOCATION '" + folder + "'");
    spark.sql("INSERT INTO target VALUES (1)");
    return recut().schema("n int").load(folder.toString());
  }

  private void assertRefused(Executable write) {
    List<String> before = rows(spark.table("target"));
    assertFails("UNSUPPORTED_OVERWRITE", write);
    assertEquals(before, rows(spark.table("target")));
  }

  @Test
  void aFrameCannotOverwriteItsOwnFiles() {
    Dataset<Row> table = readTarget();
    assertRefused(() -> table.write().mode("overwrite").insertInto("target"));
    assertRefused(() -> table.write().mode("overwrite").parquet(folder.toString()));
    Dataset<Row> cached = table.groupBy("n").count().select("n").cache();
    assertRefused(() -> cached.write().mode("overwrite").insertInto("target"));

    table.write().insertInto("target");
    assertEquals(List.of("1", "1"), rows(spark.table("target")));
  }

  @Test
  void aFilledCacheMayReplaceItsFiles() {
    Dataset<Row> cached = readTarget().selectExpr("n + 1 AS n").cache();
    cached.count();
    cached.write().mode("overwrite").json(folder.toString());
    assertEquals(List.of("2"), rows(spark.read().json(folder.toString())));
  }

  @ParameterizedTest
  @ValueSource(strings = {"TABLE", "TEMPORARY VIEW"})
  void norCanAStatement(String kind) {
    readTarget();
    spark.sql("CREATE %s source (n int) USING recut OPTIONS (path '%s')".formatted(kind, folder));
    for (String statement :
        List.of(
            "INSERT OVERWRITE target SELECT n FROM source",
            "INSERT OVERWRITE target SELECT (SELECT max(n) FROM source)",
            "WITH s AS (SELECT n FROM source) INSERT OVERWRITE target SELECT n FROM s",
            "INSERT OVERWRITE DIRECTORY '" + folder + "' USING json SELECT n FROM source")) {
      assertRefused(() -> spark.sql(statement));
    }
  }

  @Test
  void otherPartitionsAndDynamicOverwritesAreAllowed() {
    spark.sql(
        "CREATE TABLE target (n int, day int) USING json PARTITIONED BY (day) LOCATION '%s'"
            .formatted(folder));
    spark.sql("INSERT INTO target VALUES (1, 1), (2, 10)");
    recut().schema("n int").load(folder + "/day=10").createOrReplaceTempView("source");
    assertRefused(() -> spark.sql("INSERT OVERWRITE target PARTITION (day=10) TABLE source"));
    assertRefused(() -> spark.sql("INSERT OVERWRITE target SELECT n, 10 FROM source"));
    spark.sql("INSERT OVERWRITE target PARTITION (day=1) TABLE source");
    spark.conf().set("spark.sql.sources.partitionOverwriteMode", "dynamic");
    try {
      spark.sql("INSERT OVERWRITE target SELECT n + 1, 10 FROM source");
    } finally {
      spark.conf().unset("spark.sql.sources.partitionOverwriteMode");
    }
    assertEquals(List.of("2|1", "3|10"), rows(spark.table("target").orderBy("day")));
  }

  /** Before Spark 4.1 the table is dropped with no plan to look at. */
  @Test
  @Tag("spark-4")
  void aManagedTableIsNotSavedFromItsOwnFiles() {
    spark.range(1).write().format("json").saveAsTable("target");
    Dataset<Row> table = recut().schema("id long").load(spark.table("target").inputFiles());
    assertRefused(() -> table.write().mode("overwrite").saveAsTable("target"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"error", "append", "overwrite"})
  void writingIsRefusedByName(String mode) {
    Path out = folder.resolve("out");
    assertFails(
        "the format recut only reads",
        () -> spark.range(1).write().format("recut").mode(mode).save(out.toString()));
    assertFalse(Files.exists(out));
  }
}
