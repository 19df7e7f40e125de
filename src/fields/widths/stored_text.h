/* Decodes fields that were cut from stored bytes. Threads may share one decoder. */
#ifndef RECUT_FIELDS_WIDTHS_STORED_TEXT_H
#define RECUT_FIELDS_WIDTHS_STORED_TEXT_H

#include "base/bytes.h"

typedef struct stored_decoder stored_decoder;

/* It borrows ENCODING, in which a space must be one byte. Close *OPENED even after a failure. */
recut_status stored_decoder_open(const char *encoding, stored_decoder **opened, recut_error *err);
void stored_decoder_close(stored_decoder *d);

slice stored_without_padding(const stored_decoder *d, slice bytes);

/* Whether no bytes are invalid, as in most code pages. */
bool stored_decoder_takes_all(const stored_decoder *d);

/* Whether BYTES are their own text. */
bool stored_is_ascii(const stored_decoder *d, slice bytes);

/* Appends the text of BYTES, if they are valid. */
recut_status stored_decode(stored_decoder *d, slice bytes, buffer *text, bool *is_valid, recut_error *err);

#endif
