package recut;

import static org.apache.spark.sql.functions.col;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static recut.LocalSpark.assertFails;
import static recut.LocalSpark.recut;
import static recut.LocalSpark.rows;
import static recut.LocalSpark.write;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import recut.hadoop.RecutInputFormat;

/** The columns value, offset and file, in real Spark. */
class SparkTest {
  private final SparkSession spark = LocalSpark.SESSION;
  @TempDir Path folder;

  private Dataset<Row> load(Sample sample) throws Exception {
    var reader = spark.read().format("recut").option("split-size", "4K");
    sample
        .options()
        .forEach((name, value) -> reader.option(name.equals("path") ? "recut.path" : name, value));
    return reader.load(sample.saveIn(folder).toString());
  }

  private static List<String> records(Dataset<Row> table) {
    return table.select("offset", "value").collectAsList().stream()
        .map(row -> row.mkString("\t"))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("recut.Sample#ofEveryFraming")
  void partitionsGiveTheSequentialAnswer(Sample sample) throws Exception {
    Dataset<Row> table = load(sample);
    assertEquals(sample.sequentialAnswer(folder, "offset"), records(table));
    assertTrue(table.rdd().getNumPartitions() >= sample.bytes().length / 4096);
  }

  @ParameterizedTest
  @MethodSource("recut.OptionsTest#cases")
  void theOptionsForFieldsAndFormsShapeTheValue(OptionsTest.Case known) throws Exception {
    Sample sample = known.sample();
    if (sample.options().containsKey("fields") && !sample.options().containsKey("as")) {
      sample = sample.with("as", "csv"); // or they would be typed columns
    }
    assertEquals(
        known.values(), load(sample).select("value").as(Encoders.STRING()).collectAsList());
  }

  private Dataset<Row> load(Packed packed, String... more) throws Exception {
    var reader = spark.read().format("recut").options(packed.sample().options());
    for (int i = 0; i < more.length; i += 2) {
      reader.option(more[i], more[i + 1]);
    }
    return reader.load(packed.saveIn(folder).toString());
  }

  @ParameterizedTest
  @MethodSource("recut.Packed#thatSplit")
  void aCompressedOrDecodedFileHasManyPartitions(Packed packed) throws Exception {
    Dataset<Row> table = load(packed);
    List<String> expected = packed.sequentialAnswer(folder, "offset");
    Dataset<String> values = table.select("value").as(Encoders.STRING());
    assertEquals(
        expected.stream().map(record -> record.split("\t")[1]).toList(), values.collectAsList());
    assertTrue(values.rdd().getNumPartitions() >= 3);
    assertEquals(expected, records(table));
  }

  private int jobsToPlan(Dataset<Row> query) {
    int before = spark.sparkContext().dagScheduler().numTotalJobs();
    assertTrue(query.rdd().getNumPartitions() >= 3);
    return spark.sparkContext().dagScheduler().numTotalJobs() - before;
  }

  @Test
  void onlyAQueryForOffsetsTakesAPassOverBzip2() throws Exception {
    Dataset<Row> table = load(Packed.BZIP2, "client-limit", "1");
    assertEquals(1, jobsToPlan(table.select("value")), "the probes");
    assertEquals(2, jobsToPlan(table.select("offset")), "the probes and the pass");
    assertEquals(0, jobsToPlan(table.select("file")));
  }

  @Test
  void theColumnsServeFromJsonAndSurviveASort() throws Exception {
    Dataset<Row> table = load(Sample.ARRAY);
    assertArrayEquals(new String[] {"value", "offset", "file"}, table.columns());
    assertEquals(Sample.RECORDS, table.count());
    Row sums =
        table
            .orderBy("value")
            .cache()
            .selectExpr("sum(from_json(value, 'id long').id)", "max(file)")
            .first();
    assertEquals(Sample.RECORDS * (Sample.RECORDS - 1) / 2, sums.getLong(0));
    assertEquals("file:" + folder.resolve(Sample.ARRAY.name()), sums.getString(1));
  }

  @Test
  void aLargePassRunsAsAStage() throws Exception {
    Dataset<Row> table = load(Sample.TABLE.with("client-limit", "1"));
    int before = spark.sparkContext().dagScheduler().numTotalJobs();
    assertTrue(table.rdd().getNumPartitions() > 1);
    assertEquals(
        before + 2, spark.sparkContext().dagScheduler().numTotalJobs(), "the probes and the pass");
    assertEquals(Sample.TABLE.sequentialAnswer(folder, "offset"), records(table));
  }

  @Test
  void severalPathsAndBytesThatAreNotUtf8() throws Exception {
    byte[] bytes = {(byte) 0xB1, (byte) 0xB1, 0};
    String[] paths = {
      Files.write(folder.resolve("a,1"), bytes).toString(),
      Files.write(folder.resolve("b"), bytes).toString()
    };
    List<Row> rows =
        spark
            .read()
            .format("recut")
            .load(paths)
            .select(col("value").cast("binary"))
            .collectAsList();
    assertEquals(2, rows.size());
    assertArrayEquals(bytes, rows.get(1).getAs(0));
  }

  @Test
  void badRecordsFailTheQueryOrAreSetAsideOnce() throws Exception {
    String message = assertThrows(Exception.class, load(Sample.DAMAGED)::count).getMessage();
    assertTrue(message.contains("damaged.json: "), message);

    List<String> expected = Sample.DAMAGED.sequentialAnswer(folder, "offset", "--rejects", "bad");
    Dataset<Row> table = load(Sample.DAMAGED.with("rejects", folder + "/rejects"));
    assertEquals(Sample.RECORDS - 8, table.count());
    assertEquals(expected, records(table));
    String rejects =
        Reading.contents(
            FileSystem.getLocal(new Configuration()),
            new org.apache.hadoop.fs.Path(folder + "/rejects"));
    assertEquals(Files.readString(folder.resolve("bad")), rejects.replace("file:/", "/"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"multilines=true", "lines=five", "unmatched=ignore", "thousands=,"})
  void aWrongOptionIsRefusedAtOnceInSparksSpelling(String option) throws Exception {
    String file = write(folder, "in.csv", "a\n1\n");
    assertFails("option(\"" + option.split("=")[0] + "\"", () -> recut(option).load(file));
  }

  @Test
  void adviceIsInSparksSpellingAndWorks() throws Exception {
    String numbers = write(folder, "numbers.csv", "1,2.5\n3,4.5\n5,6.5\n");
    assertFails("option(\"header\", \"false\")", () -> recut().load(numbers).count());
    assertEquals(
        List.of("1,2.5", "3,4.5", "5,6.5"),
        rows(recut("header=false", "csv").load(numbers).select("value")));
    assertEquals(3, recut("header=false", "inferSchema").load(numbers).count());

    String framing = "record-delimiter=#";
    assertFails(
        "option(\"unmatched\", \"warn\")",
        () -> recut(framing, "unmatched=fail").load(write(folder, "in", "a\nb\n")).count());
  }

  @Test
  void theInputFormatServesAnRdd() throws Exception {
    Configuration conf = Sample.TABLE.with("split-size", "4K").appliedTo(new Configuration());
    List<String> records =
        JavaSparkContext.fromSparkContext(spark.sparkContext())
            .newAPIHadoopFile(
                Sample.TABLE.saveIn(folder).toString(),
                RecutInputFormat.class,
                LongWritable.class,
                Text.class,
                conf)
            .map(pair -> pair._1() + "\t" + pair._2())
            .collect();
    assertEquals(Sample.TABLE.sequentialAnswer(folder, "offset"), records);
  }
}
