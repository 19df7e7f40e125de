/* The first bytes of a file. */
#ifndef RECUT_INSPECT_SAMPLE_H
#define RECUT_INSPECT_SAMPLE_H

#include "options/options.h"
#include "source/stream.h"

typedef struct {
    buffer bytes;   /* decompressed and decoded */
    bool is_masked; /* by append_masked */
    size_t length;  /* of the file's bytes that they stand for */
    bool is_whole;  /* the file ends where the bytes do */
    codec codec;
    bool is_utf8;
    uint64_t invalid_offset, invalid_line; /* if it is not */
} file_sample;

/* A failure some way into the stream only ends the sample, and is described in *BREAK_OFF; else the code
 * there is RECUT_OK. */
recut_status sample_read(const recut_options *options, stream *s, file_sample *sample, recut_error *break_off,
                         recut_error *err);

typedef enum {
    MASK_BYTES, /* each byte that is not UTF-8 */
    MASK_PAIRS  /* each byte beyond ASCII, with the next: in GBK or Shift JIS that may look like | or \ */
} masking;

/* Appends TEXT with U+FFFD for what is masked, until about MOST bytes are added. Sets *TAKEN, if it is not
 * NULL, to how much of TEXT that was. */
recut_status append_masked(buffer *out, slice text, masking how, size_t most, size_t *taken,
                           recut_error *err);

/* Gives the bytes and then, unless they are whole, fails with END_OF_SAMPLE: so the record that the
 * sample's end cuts through is neither read nor bad. It borrows SAMPLE. */
recut_status sample_open(const file_sample *sample, stream **opened, recut_error *err);

#define END_OF_SAMPLE RECUT_IO

#endif
