package recut.internal;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ChecksumFileSystem;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Writes the indexes of files that only Hadoop can reach. */
final class Indexer {
  private Indexer() {}

  static void index(Configuration conf, Path... inputs) throws IOException {
    Settings settings = new Settings(conf);
    if (settings.text("rejects") != null) {
      throw new IOException("only a clean file can be indexed, so leave out recut.rejects");
    }
    if (settings.text("each") != null) {
      throw new IOException("an index numbers whole records, so leave out recut.each");
    }
    List<FileStatus> files = InputFiles.list(conf, inputs);
    Planning planning = new Planning(conf, files);
    List<FilePlan> plans = new ArrayList<>();
    try {
      for (FileStatus file : files) {
        plans.add(FilePlan.forIndex(conf, settings, file));
      }
      planning.complete(plans);
      for (int i = 0; i < files.size(); i++) {
        byte[] index = plans.get(i).index(conf, settings);
        if (index == null) {
          throw damageIn(conf, plans.get(i));
        }
        store(conf, FilePlan.indexPath(files.get(i)), index);
      }
    } finally {
      plans.forEach(FilePlan::close);
    }
  }

  private static IOException damageIn(Configuration conf, FilePlan plan) throws IOException {
    List<Split> splits = new ArrayList<>();
    plan.addSplits(splits);
    Split last = splits.get(splits.size() - 1);
    try (Records records = new Records(conf, last, rejected -> {})) {
      while (records.nextBatch()) {
        // The damage makes this throw, with its place and its reason.
      }
    }
    return new IOException(last.region.path + ": the file changed while it was being indexed");
  }

  private static void store(Configuration conf, Path path, byte[] index) throws IOException {
    FileSystem fs = path.getFileSystem(conf);
    // A .crc file would outlive an index that the command replaces; and an index has its own
    // checksum.
    fs = fs instanceof ChecksumFileSystem ? ((ChecksumFileSystem) fs).getRawFileSystem() : fs;
    Path staged = new Path(path.getParent(), "." + UUID.randomUUID());
    try {
      try (OutputStream out = fs.create(staged, false)) {
        out.write(index);
      }
      fs.delete(path, false);
      if (!fs.rename(staged, path)) {
        throw new IOException("cannot rename " + staged + " to " + path);
      }
    } finally {
      fs.delete(staged, false);
    }
  }
}
