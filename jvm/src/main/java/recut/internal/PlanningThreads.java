package recut.internal;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.hadoop.conf.Configuration;

/**
 * Runs plan tasks on threads of this process, which are made anew so as to act for the same user.
 */
final class PlanningThreads implements PlanTasks.Runner {
  private final Configuration conf;
  private final int threads;

  PlanningThreads(Configuration conf, int threads) {
    this.conf = conf;
    this.threads = threads;
  }

  @Override
  public List<PlanTasks> runAll(List<PlanTasks> round) throws IOException {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      List<Future<PlanTasks>> pending = new ArrayList<>();
      for (PlanTasks planTasks : round) {
        pending.add(pool.submit(() -> planTasks.run(conf)));
      }
      List<PlanTasks> done = new ArrayList<>();
      for (Future<PlanTasks> future : pending) {
        done.add(future.get());
      }
      return done;
    } catch (ExecutionException e) {
      throw new IOException(e.getCause().getMessage(), e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while planning splits");
    } finally {
      pool.shutdownNow();
    }
  }
}
