package recut.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;

/**
 * Lists inputs by Hadoop's rules for globs, filters and tokens, but in the command's order and
 * depth.
 */
public final class InputFiles {
  private InputFiles() {}

  public static List<FileStatus> list(Configuration conf, Path... inputs) throws IOException {
    if (inputs.length == 0) {
      throw new IOException("no input paths were given");
    }
    Job job = Job.getInstance(conf);
    if (!conf.getBoolean(TextInputFormat.INPUT_DIR_NONRECURSIVE_IGNORE_SUBDIRS, false)) {
      TextInputFormat.setInputDirRecursive(job, true);
    }
    List<FileStatus> files = new ArrayList<>();
    for (Path input : inputs) {
      TextInputFormat.setInputPaths(job, input);
      new Lister()
          .list(job).stream()
              .filter(FileStatus::isFile)
              .sorted(InputFiles::compare)
              .forEach(files::add);
    }
    return files;
  }

  private static int compare(FileStatus first, FileStatus second) {
    byte[] a = sortKey(first);
    byte[] b = sortKey(second);
    return WritableComparator.compareBytes(a, 0, a.length, b, 0, b.length);
  }

  private static byte[] sortKey(FileStatus file) {
    return file.getPath().toString().replace('/', '\0').getBytes(UTF_8);
  }

  private static final class Lister extends TextInputFormat {
    List<FileStatus> list(Job job) throws IOException {
      return listStatus(job);
    }
  }
}
