package recut;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.InputSplit;

/** Runs in a JVM of its own whose heap is fixed, so that growth can only be native. */
final class ManyReaders {
  private static final int ROUNDS = 750;
  private static final long ALLOWED_GROWTH = 4 << 20;

  private ManyReaders() {}

  public static void main(String[] arguments) throws Exception {
    Path folder = Path.of(arguments[0]);
    Configuration conf = new Configuration();
    Sample formed = Sample.ARRAY.with("as", "line").with("split-size", "16K");
    Reading good = new Reading(formed.appliedTo(conf), formed.saveIn(folder));
    Reading bad = new Reading(conf, Sample.DAMAGED.saveIn(folder));
    Reading unopenable = new Reading(conf, Files.writeString(folder.resolve("zip"), "PK\3\4"));
    List<InputSplit> goodSplits = good.splits();
    List<InputSplit> badSplits = bad.splits();
    List<InputSplit> unopenableSplits = unopenable.splits();
    long memory = 0;
    int files = 0;
    for (int round = 0; round < ROUNDS; round++) {
      if (round == ROUNDS / 3) {
        memory = residentBytes();
        files = openFiles();
      }
      good.records(round % 20 == 0 ? good.splits() : goodSplits.subList(1, 2));
      good.open(goodSplits.get(0)).close();
      assertThrows(IOException.class, () -> bad.records(badSplits));
      assertThrows(IOException.class, () -> unopenable.records(unopenableSplits));
    }
    long growth = residentBytes() - memory;
    assertTrue(growth < ALLOWED_GROWTH, "grew by " + growth);
    assertEquals(files, openFiles());
  }

  private static long residentBytes() throws IOException {
    String status = Files.readString(Path.of("/proc/self/status"));
    return Long.parseLong(status.replaceAll("(?s).*RssAnon:\\s*(\\d+).*", "$1")) << 10;
  }

  private static int openFiles() {
    return new File("/proc/self/fd").list().length;
  }
}
