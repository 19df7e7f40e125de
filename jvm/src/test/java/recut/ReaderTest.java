package recut;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import recut.hadoop.RecutInputFormat;

/** The input formats on local files. */
class ReaderTest {
  private final Configuration conf = new Configuration();
  @TempDir Path folder;

  static void assertFails(String words, Executable action) {
    String message = assertThrows(IOException.class, action).getMessage();
    assertTrue(message.contains(words), message);
  }

  private void assertOnlyHadoopIsWrong(
      String delimiter, String text, int splitSize, String... right) throws Exception {
    conf.set("textinputformat.record.delimiter", delimiter);
    conf.setInt(TextInputFormat.SPLIT_MAXSIZE, splitSize);
    Reading ours = new Reading(conf, Files.writeString(folder.resolve("in"), text));
    assertEquals(List.of(right), ours.values());
    assertNotEquals(
        List.of(right), new Reading(new TextInputFormat(), conf, ours.input()).values());
  }

  @Test
  void hadoopMissesADelimiterThatFollowsItsOwnStart() throws Exception {
    assertOnlyHadoopIsWrong("aab", "aaab", 2, "a");
    assertOnlyHadoopIsWrong("|-|\n", "|-|-|\n", 3, "|-");
    assertOnlyHadoopIsWrong(
        "|-|\n", "x".repeat(4093) + "|-|-|\ny", 1 << 20, "x".repeat(4093) + "|-", "y");
  }

  @Test
  void hadoopRepeatsARecordAfterADelimiterThatOverlapsItself() throws Exception {
    assertOnlyHadoopIsWrong("\n\n", "\n\n\na", 1, "", "\na");
  }

  @Test
  void hadoopsDelimiterIsTakenLiterallyUnlessAFramingIsSet() throws Exception {
    conf.set("textinputformat.record.delimiter", "\\n\n");
    Reading reading =
        new Reading(conf, Files.writeString(folder.resolve("in.csv"), "a\\n\r\nb\\n\n\n"));
    assertEquals(List.of("0\ta\\n\r\nb", "9\t\n"), reading.records());
    conf.set("recut.lines", "2");
    assertEquals(List.of("0\ta\\n\r\nb\\n"), reading.records());
  }

  @Test
  void valuesTakeAFormAndTwoQuotesSpellNothing() throws Exception {
    Sample sample = Sample.FIVE_LINES.with("with", "number,line").with("split-size", "1K");
    Path file = sample.saveIn(folder);
    assertEquals(
        Programs.recut(folder, sample.command("cat", "--join=", file.toString())).lines().toList(),
        new Reading(sample.with("join", "''").appliedTo(conf), file).values());
  }

  @Test
  void aFolderIsReadInTheCommandsOrder() throws Exception {
    for (String name : List.of("b", "a.b", "a/z", "a/_hidden", "empty")) {
      Files.createDirectories(folder.resolve("in").resolve(name).getParent());
      Files.writeString(folder.resolve("in").resolve(name), name.equals("empty") ? "" : name);
    }
    assertEquals(List.of("a/z", "a.b", "b"), new Reading(conf, folder.resolve("in")).values());
  }

  @ParameterizedTest
  @CsvSource({
    "recut.jsn, true, there is no option recut.jsn",
    "recut.lines, five, recut.lines",
    "recut.types, a:int64, recut.types",
    "recut.key, number, recut.key is either offset or line",
    "recut.unmatched, ignore, either warn or fail",
    "recut.client-limit, lots, recut.client-limit takes a size",
    "recut.path, /nowhere, /nowhere"
  })
  void aWrongOptionIsNamed(String name, String value, String words) throws Exception {
    conf.set(name, value);
    conf.set("recut.split-size", "4K");
    assertFails(words, new Reading(conf, Sample.ARRAY.saveIn(folder))::splits);
  }

  @Test
  void aBadRecordFailsItsTaskAndNoOther() throws Exception {
    Sample sample = Sample.TABLE.with("split-size", "4K");
    Path file = Files.writeString(folder.resolve("in"), sample.text() + "9;\"never closed\n");
    Reading reading = new Reading(sample.appliedTo(conf), file);
    List<InputSplit> splits = reading.splits();
    assertTrue(reading.records(splits.subList(0, splits.size() - 1)).size() > Sample.RECORDS / 2);
    String place = "line " + (3 * Sample.RECORDS + 2) + " (byte " + sample.bytes().length + ")";
    assertFails(place, () -> reading.records(splits));
  }

  @Test
  void aTaskHoldsItsSplitToTheLimitOnRejects() throws Exception {
    Path file = Files.writeString(folder.resolve("in.json"), "{}\n" + "{bad}\n".repeat(101));
    conf.set("recut.rejects", folder + "/rejects");
    assertFails("recut.max-rejects=100%", new Reading(conf, file)::records);
    conf.set("recut.max-rejects", "100");
    assertFails("recut.max-rejects=100 allows", new Reading(conf, file)::records);
    conf.set("recut.max-rejects", "100%");
    assertEquals(List.of("{}"), new Reading(conf, file).values());
  }

  @Test
  void wideTextWithoutAMarkNamesItsEncoding() throws Exception {
    Path file = Files.writeString(folder.resolve("in"), "ab\ncd\n", StandardCharsets.UTF_16LE);
    assertFails("recut.encoding=utf-16le", new Reading(conf, file)::records);
    conf.set("recut.encoding", "utf-16-le");
    assertEquals(List.of("ab", "cd"), new Reading(conf, file).values());
  }

  @Test
  void aFileThatChangesAfterPlanningFailsTheTask() throws Exception {
    Sample sample = Sample.ARRAY.with("split-size", "4K");
    Path file = sample.saveIn(folder);
    Reading reading = new Reading(sample.appliedTo(conf), file);
    List<InputSplit> splits = reading.splits();
    Files.writeString(file, sample.text().replace('T', 'U'));
    assertFails("has changed since", () -> reading.open(splits.get(2)));
    Files.write(file, Arrays.copyOf(sample.bytes(), 5000));
    assertFails("shrunk", () -> reading.records(splits.subList(1, 2)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"4", "1M"})
  void aFileThatGrowsAfterPlanningIsNotReadToItsOldLength(String splitSize) throws Exception {
    conf.set("recut.split-size", splitSize);
    Path file = Files.writeString(folder.resolve("in"), "1,1\n2,200");
    Reading reading = new Reading(conf, file);
    List<InputSplit> splits = reading.splits();
    Files.writeString(file, "1,1\n2,2000");
    assertFails(
        "in: the file has grown since it was listed, from 9 to 10", () -> reading.records(splits));
  }

  @ParameterizedTest
  @CsvSource({
    "record-delimiter, §, 1M, never occurs",
    "record-delimiter, §, 1K, never occurs",
    "start, ^none, 1M, no line matches",
    "xml, none, 1K, no element is called"
  })
  void aFramingThatMatchesNothingCanBeAnError(
      String option, String value, String splitSize, String words) throws Exception {
    conf.set("recut." + option, value);
    conf.set("recut.split-size", splitSize);
    Path file = Files.writeString(folder.resolve("in"), "<a>\n</a>\n".repeat(500));
    Reading reading = new Reading(conf, file);
    assertTrue(Reading.logOf(reading::records).contains(words));
    conf.set("recut.unmatched", "fail");
    conf.set("recut.quiet", "true");
    assertFails(words, reading::records);
    assertFails(words, reading::recordsByOldApi);
    Files.writeString(file, "");
    assertEquals(List.of(), reading.records());
  }

  @Test
  void aSubclassMayKeepFilesWhole() throws Exception {
    Sample sample = Sample.ARRAY.with("split-size", "4K");
    var file = new org.apache.hadoop.fs.Path(sample.saveIn(folder).toString());
    var whole =
        new RecutInputFormat() {
          @Override
          protected boolean isSplitable(JobContext job, org.apache.hadoop.fs.Path path) {
            return false;
          }
        };
    assertEquals(1, new Reading(whole, sample.appliedTo(conf), file).splits().size());
    var old =
        new recut.hadoop.mapred.RecutInputFormat() {
          @Override
          protected boolean isSplitable(FileSystem fs, org.apache.hadoop.fs.Path path) {
            return false;
          }
        };
    JobConf job = new JobConf(sample.appliedTo(conf));
    org.apache.hadoop.mapred.FileInputFormat.setInputPaths(job, file);
    assertEquals(1, old.getSplits(job, 7).length);
  }

  @Test
  void aSplitFromAnotherReleaseIsRefused() throws Exception {
    Sample sample = Sample.ARRAY.with("split-size", "4K");
    Reading reading = new Reading(sample.appliedTo(conf), sample.saveIn(folder));
    Writable split = (Writable) reading.splits().get(1);
    byte[] sent = WritableUtils.toByteArray(split);
    sent[new String(sent, ISO_8859_1).lastIndexOf("\1rc") - 1]++;
    split.readFields(new DataInputStream(new ByteArrayInputStream(sent)));
    assertFails("planned by another release", () -> reading.open((InputSplit) split));
  }

  @Test
  void aSplitMadeElsewhereMustBeAWholeFile() throws Exception {
    Reading reading = new Reading(conf, Files.writeString(folder.resolve("in"), "a\nb\n"));
    assertEquals(
        List.of("0\ta", "2\tb"),
        reading.records(List.of(new FileSplit(reading.input(), 0, 4, null))));
    assertFails("did not plan", () -> reading.open(new FileSplit(reading.input(), 1, 3, null)));
  }

  @Test
  void aClosedReaderRefusesToGoOn() throws Exception {
    Reading reading = new Reading(conf, Sample.TABLE.saveIn(folder));
    var reader = reading.open(reading.splits().get(0));
    assertTrue(reader.nextKeyValue());
    reader.close();
    reader.close();
    assertFails("closed", reader::nextKeyValue);
  }

  @Test
  void thousandsOfReadersLeaveNothingBehind() throws Exception {
    List<String> java =
        List.of(
            "-Xms64m",
            "-Xmx64m",
            "-XX:+AlwaysPreTouch",
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-Xcheck:jni",
            "-cp",
            System.getProperty("java.class.path"),
            ManyReaders.class.getName(),
            folder.toString());
    Programs.Outcome outcome = Programs.run(folder, "java", java).succeeded();
    assertFalse(outcome.out().contains("WARNING"), outcome.out());
  }
}
