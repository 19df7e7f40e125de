package recut.internal;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.io.compress.Decompressor;

/**
 * Reads Hadoop's .snappy and .lz4 files. Hadoop's own stream takes a file that is cut off, or an
 * empty block, for the end.
 *
 * <p>A block is its decompressed length, and then as many compressed pieces as make up that length,
 * each after its own length.
 */
final class BlockInput extends InputStream {
  /** Far above Hadoop's buffer of 256K, which a piece must fit. */
  private static final int LONGEST_PIECE = 64 << 20;

  private final DataInputStream stored;
  private final Decompressor decompressor;
  private byte[] piece = new byte[0];
  private int leftInBlock;

  BlockInput(InputStream stored, Decompressor decompressor) {
    this.stored = new DataInputStream(new BufferedInputStream(stored));
    this.decompressor = decompressor;
  }

  @Override
  public int read(byte[] bytes, int from, int most) throws IOException {
    try {
      while (leftInBlock == 0) {
        if (atEnd()) {
          return -1;
        }
        leftInBlock = stored.readInt();
      }
      int got;
      while ((got = decompressor.decompress(bytes, from, most)) == 0) {
        readPiece();
      }
      if (got > leftInBlock) {
        throw new IOException("the compressed data is corrupt");
      }
      leftInBlock -= got;
      return got;
    } catch (EOFException e) {
      throw new IOException("the compressed data is cut off", e);
    }
  }

  private boolean atEnd() throws IOException {
    stored.mark(1);
    boolean ended = stored.read() < 0;
    stored.reset();
    return ended;
  }

  private void readPiece() throws IOException {
    int length = stored.readInt();
    if (length <= 0 || length > LONGEST_PIECE) {
      throw new IOException("the compressed data is corrupt");
    }
    piece = piece.length < length ? new byte[length] : piece;
    stored.readFully(piece, 0, length);
    decompressor.setInput(piece, 0, length);
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public void close() throws IOException {
    decompressor.end();
    stored.close();
  }
}
