package recut.internal;

import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.GenericOptionsParser;
import recut.internal.run.RunJob;

/**
 * What {@code hadoop jar recut.jar} starts. Its verb {@code run} is only for the command to call.
 */
public final class Main {
  private static final int TROUBLE = 2;

  private Main() {}

  public static void main(String[] arguments) throws InterruptedException {
    String verb = arguments.length > 0 ? arguments[0] : "";
    String[] rest = Arrays.stream(arguments).skip(1).toArray(String[]::new);
    Configuration conf = new Configuration();
    try {
      if (verb.equals("index")) {
        String[] paths = new GenericOptionsParser(conf, rest).getRemainingArgs();
        Indexer.index(conf, Arrays.stream(paths).map(Path::new).toArray(Path[]::new));
      } else if (verb.equals("run")) {
        RunJob.run(conf, rest);
      } else {
        throw new IOException("usage: hadoop jar recut.jar index [-D recut.NAME=VALUE]... PATH...");
      }
    } catch (IOException | IllegalArgumentException e) {
      System.err.println("recut: " + e.getMessage());
      System.exit(TROUBLE);
    }
    System.exit(0);
  }
}
