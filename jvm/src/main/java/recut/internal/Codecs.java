package recut.internal;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;

/** Hadoop's codecs, by the names that the command has for them. */
public final class Codecs {
  private static final List<String> SUFFIXES_WITH_MAGIC = Arrays.asList(".gz", ".bz2", ".zst");

  private Codecs() {}

  /**
   * Returns {@code stored} itself if the file is not compressed. Its magic number decides, as for
   * the command; the suffix counts only for Hadoop's codecs that have none.
   */
  static InputStream decompress(Configuration conf, Path file, String byMagic, InputStream stored)
      throws IOException {
    if (byMagic != null) {
      return byMagic.equals("bzip2")
          ? Bzip2.open(stored)
          : named(conf, byMagic).createInputStream(stored);
    }
    CompressionCodec codec = new CompressionCodecFactory(conf).getCodec(file);
    boolean plain = codec == null || SUFFIXES_WITH_MAGIC.contains(codec.getDefaultExtension());
    return plain ? stored : codec.createInputStream(stored);
  }

  /**
   * Hadoop's own codec searches for each next block, and so passes over a damaged one or a lost end
   * in silence. Hadoop and Spark both ship this library, which only bzip2 input loads.
   */
  private static final class Bzip2 {
    static InputStream open(InputStream stored) throws IOException {
      return new BZip2CompressorInputStream(new BufferedInputStream(stored), true);
    }
  }

  /** Takes a name such as {@code gzip} or a suffix such as {@code gz}. */
  public static CompressionCodec named(Configuration conf, String name) throws IOException {
    CompressionCodecFactory codecs = new CompressionCodecFactory(conf);
    CompressionCodec codec = codecs.getCodecByName(name.equals("zstd") ? "zstandard" : name);
    if (codec == null) {
      codec = codecs.getCodec(new Path("/any." + name));
    }
    if (codec == null) {
      throw new IOException(
          "Hadoop has no codec for "
              + name
              + "; use gzip or bzip2, or add one to io.compression.codecs");
    }
    return codec;
  }
}
