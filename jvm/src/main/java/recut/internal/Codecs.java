package recut.internal;

import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.io.compress.Lz4Codec;
import org.apache.hadoop.io.compress.SnappyCodec;

/** Hadoop's codecs: for reading what the C library does not, and for writing parts. */
public final class Codecs {
  private Codecs() {}

  /** Returns null unless Hadoop has a codec for the file's suffix. */
  static CompressionCodec ofFile(Configuration conf, Path file) {
    return new CompressionCodecFactory(conf).getCodec(file);
  }

  static InputStream decompress(CompressionCodec codec, InputStream stored) throws IOException {
    if (codec instanceof SnappyCodec || codec instanceof Lz4Codec) {
      return new BlockInput(stored, codec.createDecompressor());
    }
    return codec.createInputStream(stored);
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
