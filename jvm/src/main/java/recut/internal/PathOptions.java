package recut.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.GlobPattern;
import org.apache.hadoop.fs.Path;

/** Options that a job sets for one file, folder or glob. The nearest to a file wins. */
public final class PathOptions {
  /** After it come the path, in Base64, a dot and the option's name. */
  private static final String PREFIX = "recut-path.";

  private final Configuration conf;

  /** The farthest from the files come first. */
  private final Map<Path, Map<String, String>> byPath =
      new TreeMap<>(
          Comparator.comparingInt(Path::depth)
              .thenComparing(path -> !new GlobPattern(path.toString()).hasWildcard())
              .thenComparing(Path::toString));

  public PathOptions(Configuration conf) {
    this.conf = conf;
    conf.getPropsWithPrefix(PREFIX)
        .forEach(
            (property, value) -> {
              String[] parts = property.split("\\.", 2);
              Path path = new Path(new String(Base64.getDecoder().decode(parts[0]), UTF_8));
              byPath.computeIfAbsent(path, absent -> new TreeMap<>()).put(parts[1], value);
            });
  }

  public static void set(Configuration conf, Path path, String name, String value)
      throws IOException {
    byte[] spelled = path.getFileSystem(conf).makeQualified(path).toString().getBytes(UTF_8);
    conf.set(
        PREFIX + Base64.getEncoder().encodeToString(spelled) + "." + name,
        Settings.storable(name, value));
  }

  private static boolean covers(Path pattern, Path file) {
    Path ancestor = file;
    while (ancestor.depth() > pattern.depth()) {
      ancestor = ancestor.getParent();
    }
    return ancestor.depth() == pattern.depth()
        && (ancestor.equals(pattern)
            || new GlobPattern(pattern.toString()).matches(ancestor.toString()));
  }

  private List<Path> covering(Path file) {
    List<Path> paths = new ArrayList<>(byPath.keySet());
    paths.removeIf(path -> !covers(path, file));
    return paths;
  }

  /** The job's configuration, as it applies to this file. */
  public Configuration forFile(Path file) throws IOException {
    Configuration own = conf;
    for (Path path : covering(file)) {
      own = Settings.overlay(own, byPath.get(path));
    }
    return own;
  }

  /** As {@link Planning#splits}. Neighbours that have the same options are planned together. */
  public List<Split> splits(List<FileStatus> files, ToLongFunction<FileStatus> usualSize)
      throws IOException {
    if (byPath.isEmpty()) {
      return new Planning(conf, files).splits(usualSize);
    }
    List<Split> splits = new ArrayList<>();
    for (int first = 0, end = 0; first < files.size(); first = end) {
      Path file = files.get(first).getPath();
      List<Path> paths = covering(file);
      while (end < files.size() && covering(files.get(end).getPath()).equals(paths)) {
        end++;
      }
      for (Split split : new Planning(forFile(file), files.subList(first, end)).splits(usualSize)) {
        splits.add(new Split(split.region, splits.size(), split.cuts));
      }
    }
    return splits;
  }
}
