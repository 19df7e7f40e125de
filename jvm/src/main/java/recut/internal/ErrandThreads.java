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

/** Runs errands on threads of this process, which are made anew so as to act for the same user. */
final class ErrandThreads implements Errands.Runner {
  private final Configuration conf;
  private final int threads;

  ErrandThreads(Configuration conf, int threads) {
    this.conf = conf;
    this.threads = threads;
  }

  @Override
  public List<Errands> runAll(List<Errands> round) throws IOException {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      List<Future<Errands>> pending = new ArrayList<>();
      for (Errands errands : round) {
        pending.add(pool.submit(() -> errands.run(conf)));
      }
      List<Errands> done = new ArrayList<>();
      for (Future<Errands> future : pending) {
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
