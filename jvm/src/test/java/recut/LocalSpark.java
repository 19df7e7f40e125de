package recut;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.appender.AbstractAppender;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.function.Executable;

/** The one Spark that the tests share. It stops with the JVM. */
final class LocalSpark {
  private static final Path WAREHOUSE = Path.of("target/warehouse-" + UUID.randomUUID());

  static final SparkSession SESSION =
      SparkSession.builder()
          .master("local[2]")
          .config("spark.ui.enabled", false)
          .config("spark.sql.shuffle.partitions", 2)
          .config("spark.sql.session.timeZone", "America/New_York")
          .config("spark.sql.warehouse.dir", WAREHOUSE.toAbsolutePath().toString())
          .getOrCreate();

  private LocalSpark() {}

  /** Each option is NAME=VALUE, or NAME for a switch. */
  static DataFrameReader reader(String format, String... options) {
    DataFrameReader reader = SESSION.read().format(format);
    for (String option : options) {
      String[] parts = option.split("=", 2);
      reader.option(parts[0], parts.length > 1 ? parts[1] : "true");
    }
    return reader;
  }

  static DataFrameReader recut(String... options) {
    return reader("recut", options);
  }

  /** Returns the file's path. */
  static String write(Path folder, String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text).toString();
  }

  static List<String> rows(Dataset<Row> table) {
    return table.collectAsList().stream().map(row -> row.mkString("|")).toList();
  }

  static void assertFails(String expected, Executable action) {
    String message = assertThrows(Exception.class, action).getMessage();
    assertTrue(message.contains(expected), message);
  }

  /** What recut logs meanwhile on the driver. In local mode a thread's name tells the two apart. */
  static List<String> driverWarnings(Runnable action) {
    List<String> warnings = new CopyOnWriteArrayList<>();
    AbstractAppender appender =
        new AbstractAppender("warnings", null, null, false, null) {
          @Override
          public void append(LogEvent event) {
            if (event.getLoggerName().equals("recut")
                && !event.getThreadName().startsWith("Executor task")) {
              warnings.add(event.getMessage().getFormattedMessage());
            }
          }
        };
    appender.start();
    Logger root = (Logger) LogManager.getRootLogger();
    root.addAppender(appender);
    try {
      action.run();
    } finally {
      root.removeAppender(appender);
    }
    return warnings;
  }
}
