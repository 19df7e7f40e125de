package recut;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;
import java.util.concurrent.TimeUnit;

/**
 * Hive or Spark, in a process of its own. A NUL ends each statement. Each answer stands between
 * two, apart from whatever else the engine prints.
 */
final class SqlSession implements AutoCloseable {
  private final Process process;
  private final Writer statements;
  private final Scanner answers;
  private final Path log;

  /** Runs src/test/PROGRAM/Sql.java on the jars that target/JARS-jars lists. */
  SqlSession(Path folder, String program, String jars, String engine) throws IOException {
    Path jvm = Programs.ROOT.resolve("jvm");
    log = jvm.resolve("target/" + jars + "-" + engine + ".log");
    String listed = Files.readString(jvm.resolve("target/" + jars + "-jars"));
    ProcessBuilder builder =
        new ProcessBuilder(
                "java",
                "@" + jvm + "/src/test/java-options",
                "--add-opens=java.base/java.util.concurrent.atomic=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Dfile.encoding=UTF-8",
                "-cp",
                jvm + "/src/test/resources:" + listed,
                jvm + "/src/test/" + program + "/Sql.java",
                engine)
            .directory(folder.toFile())
            .redirectError(log.toFile());
    // A worker of Spark's wants these to start an executor.
    builder.environment().put("SPARK_HOME", folder.toString());
    builder.environment().put("SPARK_SCALA_VERSION", listed.contains("_2.12") ? "2.12" : "2.13");
    process = builder.start();
    statements = process.outputWriter(UTF_8);
    answers = new Scanner(process.getInputStream(), UTF_8).useDelimiter("\0");
  }

  /** Returns the rows, sorted, with tabs between their columns. */
  List<String> run(String statement) throws IOException, SQLException {
    statements.append(statement).append('\0').flush();
    List<String> rows = new ArrayList<>();
    for (String answer = next(); !answer.equals("done"); answer = next()) {
      if (answer.startsWith("failed ")) {
        throw new SQLException(answer);
      }
      if (answer.startsWith("row ")) {
        rows.add(answer.substring("row ".length()));
      }
    }
    return rows.stream().sorted().toList();
  }

  private String next() {
    assertTrue(answers.hasNext(), "the engine has ended; see " + log);
    return answers.next();
  }

  /** What it has logged so far. */
  String log() throws IOException {
    return Files.readString(log);
  }

  @Override
  public void close() throws IOException, InterruptedException {
    try {
      statements.close();
      process.waitFor(1, TimeUnit.MINUTES);
    } finally {
      process.destroyForcibly();
    }
  }
}
