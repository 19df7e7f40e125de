package recut;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Runs the command, and Hadoop's commands on its local runner, in an ASCII locale. */
final class Programs {
  static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  static final String JAR = ROOT.resolve("jvm/target/recut.jar").toString();
  static final String RECUT = System.getenv("RECUT_BUILD") + "/recut";

  record Outcome(int status, String out, String err) {
    Outcome succeeded() {
      assertEquals(0, status, err);
      return this;
    }
  }

  private Programs() {}

  static String recut(Path folder, List<String> arguments) throws Exception {
    return run(folder, RECUT, arguments).succeeded().out();
  }

  static Outcome run(Path folder, String program, List<String> arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of(program));
    command.addAll(arguments);
    Path out = Files.createTempFile(folder, ".out", null);
    Path err = Files.createTempFile(folder, ".err", null);
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    String path = ROOT.resolve("jvm/src/test/bin") + File.pathSeparator + System.getenv("PATH");
    builder.environment().putAll(Map.of("PATH", path, "RECUT_JAR", JAR, "LC_ALL", "C"));
    Process process = builder.start();
    try {
      assertTrue(process.waitFor(5, TimeUnit.MINUTES), () -> command + " hangs");
    } finally {
      process.destroyForcibly();
    }
    return new Outcome(process.exitValue(), Files.readString(out), Files.readString(err));
  }
}
