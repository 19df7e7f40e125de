package recut;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static recut.ReaderTest.assertFails;

import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Compressed and decoded files in the input formats. */
class CodecsTest {
  private final Configuration conf = new Configuration();
  @TempDir Path folder;

  /** Two members, under a name that does not give the compression away. */
  private Path compressed(String suffix) throws Exception {
    Path plain = Sample.FIVE_LINES.saveIn(folder);
    Programs.recut(folder, List.of("cat", plain.toString(), "-o", "one." + suffix));
    byte[] member = Files.readAllBytes(folder.resolve("one." + suffix));
    Files.write(folder.resolve("packed"), member);
    return Files.write(folder.resolve("packed"), member, APPEND);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "bz2", "zst", "xz"})
  void aCompressedFileIsKnownByItsBytesAndMustBeWhole(String suffix) throws Exception {
    Path file = compressed(suffix);
    conf.set("recut.split-size", "100");
    conf.set("recut.as", "line");
    Reading reading = new Reading(conf, file);
    List<String> expected =
        Programs.recut(folder, List.of("cat", "--with=offset", "packed")).lines().toList();
    assertEquals(expected, reading.records());
    byte[] whole = Files.readAllBytes(file);
    for (int lost : new int[] {3, 200, whole.length / 2 - 5}) {
      Files.write(file, Arrays.copyOf(whole, whole.length - lost));
      assertFails("packed", reading::records);
    }
    for (int damaged : new int[] {200, whole.length / 2 + 1, whole.length / 2 + 2}) {
      whole[damaged] ^= 1;
      Files.write(file, whole);
      assertFails("packed", reading::records);
      whole[damaged] ^= 1;
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"snappy", "lz4", "deflate"})
  void whatHadoopWroteIsReadAndMustBeWhole(String suffix) throws Exception {
    Path file = folder.resolve("part." + suffix);
    var codec = new CompressionCodecFactory(conf).getCodec(new Reading(conf, file).input());
    // As joined parts: an empty one, and one whose single write makes a block of several pieces.
    for (String part : List.of("first\n", "", "0123456789\n".repeat(60_000))) {
      try (OutputStream out =
          codec.createOutputStream(Files.newOutputStream(file, CREATE, APPEND))) {
        out.write(part.getBytes("UTF-8"));
      }
    }
    Reading reading = new Reading(conf, file);
    List<String> records = reading.records();
    assertEquals(60_001, records.size());
    assertEquals("659995\t0123456789", records.get(60_000));
    byte[] whole = Files.readAllBytes(file);
    for (int kept : new int[] {3, 9, whole.length / 2, whole.length - 5, whole.length - 1}) {
      Files.write(file, Arrays.copyOf(whole, kept));
      assertFails("part." + suffix, reading::records);
    }
    Arrays.fill(whole, 8, 12, (byte) -1);
    Files.write(file, whole);
    assertFails("part." + suffix, reading::records);
  }

  @ParameterizedTest
  @MethodSource("recut.Packed#thatSplit")
  void manySplitsGiveTheSequentialAnswer(Packed packed) throws Exception {
    Path file = packed.saveIn(folder);
    Reading reading = new Reading(packed.sample().appliedTo(conf), file);
    List<InputSplit> splits = reading.splits();
    assertTrue(splits.size() >= 3, splits::toString);
    long next = 0;
    for (InputSplit split : splits) {
      assertEquals(next, ((FileSplit) split).getStart());
      next += split.getLength();
    }
    assertEquals(Files.size(file), next);
    assertEquals(packed.sequentialAnswer(folder, "offset"), reading.records(splits));
    reading.conf().set("recut.key", "line");
    assertEquals(packed.sequentialAnswer(folder, "line"), reading.recordsByOldApi());
  }

  @Test
  void gzipIsOneSplitUntilTheJarIndexesIt() throws Exception {
    Path file = Packed.GZIP.saveIn(folder);
    Reading reading = new Reading(Packed.GZIP.sample().appliedTo(conf), file);
    Files.delete(folder.resolve(".export.gz.recut"));
    assertEquals(1, reading.splits().size());
    String framing = "-Drecut.record-delimiter=|-|\\n";
    List<String> command =
        List.of(
            "hadoop", "jar", Programs.JAR, "index", framing, "-Drecut.split-size=32K", "export.gz");
    Programs.run(folder, "env", command).succeeded();
    assertTrue(reading.splits().size() >= 3);
    assertEquals(Packed.GZIP.sequentialAnswer(folder, "offset"), reading.records());
  }

  @Test
  void keysAreOffsetsInTheDecodedText() throws Exception {
    conf.set("recut.split-size", "2");
    conf.set("recut.record-delimiter", "|");
    Reading reading = new Reading(conf, Files.write(folder.resolve("in"), "億|a".getBytes(UTF_16)));
    assertEquals(List.of("0\t億", "4\ta"), reading.records());
    Files.write(folder.resolve("in"), "億|a".getBytes("GBK"));
    conf.set("recut.encoding", "GBK");
    assertEquals(List.of("0\t億", "4\ta"), reading.records());
  }
}
