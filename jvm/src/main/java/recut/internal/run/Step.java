package recut.internal.run;

import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import recut.internal.FileRegion;
import recut.internal.Settings;
import recut.internal.Split;

/**
 * One run of the map, combine or reduce step: its command, if it has one, and what that is told.
 */
final class Step {
  final TaskAttemptContext task;
  final Settings settings;
  final String name;
  final int number;

  /** Of a command's output. What passes through has been checked as a record already. */
  final long longestLine;

  private final byte[] command;
  private final Split split;

  /** {@code option} names the command. Only a mapper has a split. */
  Step(TaskAttemptContext task, String option, Split split) throws IOException {
    this.task = task;
    this.split = split;
    settings = new Settings(task.getConfiguration());
    command = settings.bytes(option);
    longestLine =
        command == null ? Integer.MAX_VALUE : settings.check(Collections.emptyList()).maxRecord;
    number = split != null ? split.ordinal : task.getTaskAttemptID().getTaskID().getId();
    name = option + " task " + number + (split != null ? describe(split.region) : "");
  }

  private static String describe(FileRegion region) {
    return " ("
        + region.path
        + ", bytes "
        + region.start
        + "-"
        + (region.start + region.length)
        + ")";
  }

  boolean hasCommand() {
    return command != null;
  }

  /** Returns where the step's input goes, so that its output reaches {@code output}. */
  Sink into(Sink output) throws IOException {
    return command == null ? output : new Command(this, command, output);
  }

  /** The variables that the local engine sets. */
  Map<String, String> environment() {
    TaskAttemptID attempt = task.getTaskAttemptID();
    Map<String, String> variables = new HashMap<>();
    put(variables, "mapreduce_job_id", "mapred_job_id", attempt.getJobID());
    put(variables, "mapreduce_job_reduces", "mapred_reduce_tasks", task.getNumReduceTasks());
    put(variables, "mapreduce_task_id", "mapred_tip_id", attempt.getTaskID());
    put(variables, "mapreduce_task_attempt_id", "mapred_task_id", attempt);
    put(variables, "mapreduce_task_partition", "mapred_task_partition", number);
    put(
        variables,
        "mapreduce_task_ismap",
        "mapred_task_is_map",
        attempt.getTaskType() == TaskType.MAP);
    if (split != null) {
      put(variables, "mapreduce_map_input_file", "map_input_file", split.region.path);
      put(variables, "mapreduce_map_input_start", "map_input_start", split.region.start);
      put(variables, "mapreduce_map_input_length", "map_input_length", split.region.length);
    }
    return variables;
  }

  private static void put(
      Map<String, String> variables, String name, String oldName, Object value) {
    variables.put(name, value.toString());
    variables.put(oldName, value.toString());
  }
}
