#include "record/record_text.h"

#include "base/diagnostic.h"
#include "base/escape.h"
#include "source/transcode.h"

static void close_converter(record_decoder *d) {
    if (d->encoding[0] != '\0') {
        iconv_close(d->converter);
        d->encoding[0] = '\0';
    }
}

static recut_status choose_converter(const framing *f, record_decoder *d, recut_error *err) {
    if (strcmp(d->encoding, f->declared_encoding) == 0) {
        return RECUT_OK;
    }
    close_converter(d);
    recut_status status = encoding_open_converter(f->declared_encoding, &d->converter, err);
    if (status == RECUT_USAGE) {
        return FAIL_AS(err, DECLARED_UNKNOWN, NULL, ESCAPED(f->declared_encoding));
    }
    TRY(status);
    memcpy(d->encoding, f->declared_encoding, sizeof d->encoding);
    return RECUT_OK;
}

recut_status record_decode(const framing *f, record_decoder *d, slice *record, recut_error *err) {
    TRY(choose_converter(f, d, err));
    buffer_recycle(&d->text);
    bool is_valid = false;
    TRY(transcode_whole(d->converter, *record, &d->text, &is_valid, err));
    if (!is_valid) {
        return FAIL_AS(err, NOT_AS_DECLARED, NULL, ESCAPED(d->encoding));
    }
    *record = buffer_slice(&d->text);
    return RECUT_OK;
}

void record_decoder_free(record_decoder *d) {
    close_converter(d);
    buffer_free(&d->text);
    buffer_free(&d->expanded);
}

static bool is_decodable(const void *context, void *scratch, const batch *b, slice record, bad_stretch *bad) {
    (void)context;
    recut_error err;
    return record_as_text(&b->input->framing, scratch, &record, &err) == RECUT_OK ||
           refuse_for_failure(&err, bad);
}

static void free_scratch(void *scratch) {
    record_decoder_free(scratch);
}

const record_validator decodable_records = {
    .accepts = is_decodable, .scratch_size = sizeof(record_decoder), .free_scratch = free_scratch};
