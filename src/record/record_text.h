/* A record as UTF-8 text. It may be in another encoding, under "bytes" or as XML declares. Framing and
 * copying go by the bytes even so, and whatever reads them as text comes here first. */
#ifndef RECUT_RECORD_RECORD_TEXT_H
#define RECUT_RECORD_RECORD_TEXT_H

#include "fields/syntax.h"
#include "reader/validator.h"

#include <iconv.h>

/* One thread's working memory. Starts as all zeros. */
typedef struct {
    char encoding[sizeof(((framing *)NULL)->declared_encoding)]; /* empty while there is no converter */
    iconv_t converter;
    buffer text, expanded;
} record_decoder;

static inline bool records_need_decoding(const framing *f) {
    return f->declared_encoding[0] != '\0';
}

/* F need not be a file's. */
static inline bool records_may_need_decoding(const framing *f) {
    return f->type->may_declare_encoding || records_need_decoding(f);
}

recut_status record_decode(const framing *f, record_decoder *d, slice *record, recut_error *err);

/* F is the file's. *RECORD is left alone, or replaced by padded text that lasts until the next call. Fails
 * with RECUT_BAD_RECORD if the bytes are not in the declared encoding; the text then names no place. */
static inline recut_status record_as_text(const framing *f, record_decoder *d, slice *record,
                                          recut_error *err) {
    return records_need_decoding(f) ? record_decode(f, d, record, err) : RECUT_OK;
}

/* Writes out in *TEXT, from record_as_text, what its file declares. It lasts and fails likewise. */
static inline recut_status record_expand(const framing *f, record_decoder *d, slice *text, recut_error *err) {
    return f->syntax->expand != NULL ? f->syntax->expand(f, text, &d->expanded, err) : RECUT_OK;
}

/* The same, and gives it as the root of its tree. */
static inline recut_status record_root(const framing *f, record_decoder *d, slice text, field *root,
                                       recut_error *err) {
    TRY(record_expand(f, d, &text, err));
    *root = f->syntax->root(text);
    return RECUT_OK;
}

void record_decoder_free(record_decoder *d);

/* Makes a record bad if it cannot be decoded. */
extern const record_validator decodable_records;

#endif
