package recut.internal;

/** A closed pipe ends a run quietly. Java gives no errno by which to know it. */
public final class StandardOutput {
  private StandardOutput() {}

  public static boolean hasLostReader() {
    return Native.outputHasLostReader();
  }
}
