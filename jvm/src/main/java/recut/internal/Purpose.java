package recut.internal;

/**
 * What a plan must tell of its cuts, in the order of the C library's {@code plan_purpose}. The
 * settings may call for more.
 */
public enum Purpose {
  /** Nothing, so the keys of a compressed or decoded file's records may mean nothing. */
  RECORDS,
  OFFSETS,
  PLACES,
  INDEX
}
