package recut.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import recut.internal.InputFiles;
import recut.internal.Records;
import recut.internal.Settings;
import recut.internal.StandardOutput;

/** Where a job's parts and rejects go, and what makes them the same as the local engine's. */
final class JobOutput implements Closeable {
  /**
   * Starts the name of a file with a mapper's header, where one header is to serve all the parts.
   */
  static final String HEADING = "heading-";

  private static final String PART = "part-";
  private static final String REJECTS = "rejects-";

  private final Configuration conf;
  private final Settings settings;
  private final Path scratch;
  private final Path rejects;
  private final Path parts;

  JobOutput(Configuration conf, Settings settings) throws IOException {
    this.conf = conf;
    this.settings = settings;
    scratch = FileSystem.get(conf).makeQualified(new Path("_recut-run-" + UUID.randomUUID()));
    rejects = new Path(scratch, "rejects");
    parts = prints() ? new Path(scratch, "parts") : new Path(settings.text("output"));
  }

  private boolean prints() {
    return settings.text("output") == null;
  }

  /** The command has compared the local paths. Only here can globs and URIs be resolved. */
  private void refuseOverwrite(Job job, Path file) throws IOException {
    Path target = file.getFileSystem(conf).makeQualified(file);
    Path folder = parts.getFileSystem(conf).makeQualified(parts);
    if (target.equals(folder)
        || (folder.equals(target.getParent()) && target.getName().startsWith(PART))) {
      throw new IOException("--output and --rejects both name " + file);
    }
    for (FileStatus input : InputFiles.list(conf, FileInputFormat.getInputPaths(job))) {
      if (input.getPath().equals(target)) {
        throw new IOException("--rejects " + file + " would overwrite an input");
      }
    }
  }

  void attachTo(Job job) throws IOException {
    FileOutputFormat.setOutputPath(job, parts);
    job.getConfiguration().setBoolean(FileOutputCommitter.SUCCESSFUL_JOB_OUTPUT_DIR_MARKER, false);
    if (settings.text("rejects") != null) {
      refuseOverwrite(job, new Path(settings.text("rejects")));
      Settings.setBytes(job.getConfiguration(), "rejects", rejects.toString().getBytes(UTF_8));
    }
  }

  void publish(Job job) throws IOException {
    if (settings.text("rejects") != null) {
      gatherRejects(job, new Path(settings.text("rejects")));
      Counters totals = job.getCounters();
      settings.checkRejects(
          totals.findCounter(TaskCounter.MAP_INPUT_RECORDS).getValue(),
          totals.findCounter(Records.COUNTER_GROUP, Records.REJECTED_COUNTER).getValue());
    }
    FileSystem fs = parts.getFileSystem(conf);
    if (prints()) {
      print(fs, new FileOutputStream(FileDescriptor.out));
      return;
    }
    if (job.getNumReduceTasks() == 0) {
      closeGaps(fs);
    }
    fs.create(new Path(parts, FileOutputCommitter.SUCCEEDED_FILE_NAME)).close();
  }

  private void print(FileSystem fs, OutputStream out) throws IOException {
    Set<ByteBuffer> headings = new HashSet<>();
    for (FileStatus file : inOrder(parts, HEADING)) {
      byte[] heading = new byte[(int) file.getLen()];
      try (FSDataInputStream in = fs.open(file.getPath())) {
        in.readFully(heading);
      }
      headings.add(ByteBuffer.wrap(heading));
    }
    if (headings.size() > 1) {
      throw new IOException(
          "the inputs' headers differ, so they cannot be printed under one; use -o DIR");
    }
    try {
      for (ByteBuffer heading : headings) {
        out.write(heading.array());
      }
      copyAll(parts, PART, out);
    } catch (IOException e) {
      if (!StandardOutput.hasLostReader()) {
        throw e;
      }
    }
  }

  private void gatherRejects(Job job, Path file) throws IOException {
    try (OutputStream out = file.getFileSystem(conf).create(file)) {
      copyAll(rejects, REJECTS, out);
    }
    long count =
        job.getCounters().findCounter(Records.COUNTER_GROUP, Records.REJECTED_COUNTER).getValue();
    if (count > 0 && settings.text("quiet") == null) {
      String were = count == 1 ? "record was" : "records were";
      long bytes = rejectedBytes();
      System.err.printf(
          "recut: warning: %d bad %s set aside in %s (%d %s)%n",
          count, were, file, bytes, bytes == 1 ? "byte" : "bytes");
    }
  }

  private long rejectedBytes() throws IOException {
    Pattern length = Pattern.compile(",\"length\":(\\d+),");
    long bytes = 0;
    for (FileStatus file : inOrder(rejects, REJECTS)) {
      InputStream in = rejects.getFileSystem(conf).open(file.getPath());
      try (BufferedReader lines = new BufferedReader(new InputStreamReader(in, UTF_8))) {
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
          Matcher found = length.matcher(line);
          bytes += found.find() ? Long.parseLong(found.group(1)) : 0;
        }
      }
    }
    return bytes;
  }

  /** A split that held no record has left no part, and takes no number. */
  private void closeGaps(FileSystem fs) throws IOException {
    int number = 0;
    for (FileStatus part : inOrder(parts, PART)) {
      String name = part.getPath().getName();
      String suffix = name.contains(".") ? name.substring(name.indexOf('.')) : "";
      Path renamed = new Path(parts, Part.name('m', number++) + suffix);
      if (!renamed.getName().equals(name) && !fs.rename(part.getPath(), renamed)) {
        throw new IOException("cannot rename " + part.getPath() + " to " + renamed);
      }
    }
  }

  private void copyAll(Path folder, String prefix, OutputStream out) throws IOException {
    for (FileStatus file : inOrder(folder, prefix)) {
      try (InputStream in = folder.getFileSystem(conf).open(file.getPath())) {
        IOUtils.copyBytes(in, out, 1 << 16);
      }
    }
  }

  private FileStatus[] inOrder(Path folder, String prefix) throws IOException {
    FileSystem fs = folder.getFileSystem(conf);
    if (!fs.exists(folder)) {
      return new FileStatus[0];
    }
    FileStatus[] files = fs.listStatus(folder, path -> path.getName().startsWith(prefix));
    // Numbers outgrow their padding.
    Comparator<String> byNumber =
        Comparator.comparingInt(String::length).thenComparing(String::compareTo);
    Arrays.sort(files, Comparator.comparing(file -> file.getPath().getName(), byNumber));
    return files;
  }

  @Override
  public void close() throws IOException {
    scratch.getFileSystem(conf).delete(scratch, true);
  }
}
