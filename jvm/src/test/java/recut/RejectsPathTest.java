package recut;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The rejects of {@code run --engine hadoop} replace nothing, however Hadoop's paths are spelled.
 */
class RejectsPathTest {
  @TempDir Path folder;

  private String refusal(String... arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of("run", "--engine", "hadoop"));
    command.addAll(List.of(arguments));
    Programs.Outcome outcome = Programs.run(folder, Programs.RECUT, command);
    assertEquals(2, outcome.status());
    return outcome.err();
  }

  @Test
  void neitherAnInputBehindAGlobNorAPart() throws Exception {
    Path input = Files.writeString(folder.resolve("d.json"), "{}\n");
    assertTrue(refusal("*.json", "--rejects", "file:" + input).contains("overwrite an input"));
    assertEquals("{}\n", Files.readString(input));
    assertTrue(
        refusal("d.json", "-o", "out", "--rejects", "out/part-r-00000").contains("both name"));
  }
}
