package recut;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A delimited export of some 400K, as one of the usual tools stores it. */
record Packed(String name, String command, String encoding) {
  static final Packed BZIP2 = new Packed("export.bz2", "bzip2 -1", null);
  static final Packed GZIP = new Packed("export.gz", "gzip", null);
  static final int RECORDS = 8000;

  static List<Packed> thatSplit() {
    return List.of(
        BZIP2,
        GZIP,
        new Packed("export.bgz", "bgzip", null),
        new Packed("export.zst", "split --bytes=50K --filter=zstd", null),
        new Packed("export.xz", "xz -0 --block-size=50K", null),
        new Packed("export.gbk", "iconv -f UTF-8 -t GBK", "GBK"),
        new Packed("export.gbk.bz2", "iconv -f UTF-8 -t GBK | bzip2 -1", "GBK"));
  }

  Sample sample() {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < RECORDS; i++) {
      text.append(i + "|北京\n" + random.nextLong() + "|" + random.nextLong() + "|-|\n");
    }
    Sample sample =
        new Sample(
            "plain", Map.of("record-delimiter", "|-|\\n", "split-size", "32K"), text.toString());
    return encoding == null ? sample : sample.with("encoding", encoding);
  }

  /** Plain gzip gets the index without which it has no splits. */
  Path saveIn(Path folder) throws Exception {
    Files.write(folder.resolve("plain"), sample().text().getBytes(UTF_8));
    Programs.run(folder, "sh", List.of("-c", "(" + command + ") <plain >" + name)).succeeded();
    if (this == GZIP) {
      Programs.recut(folder, sample().command("index", name));
    }
    return folder.resolve(name);
  }

  /** What the command reads from the text that was packed. */
  List<String> sequentialAnswer(Path folder, String key) throws Exception {
    Sample plain = new Sample("plain", Map.of("record-delimiter", "|-|\\n"), sample().text());
    return plain.sequentialAnswer(folder, key);
  }

  @Override
  public String toString() {
    return name;
  }
}
