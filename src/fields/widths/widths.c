/* Columns of fixed widths. Every record has them all; those that it is too short for are null. */
#include "base/diagnostic.h"
#include "base/escape.h"
#include "base/os.h"
#include "fields/widths/cells_kernel.h"
#include "fields/widths/stored_text.h"
#include "source/transcode.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    width_rule rule;
    stored_decoder *decoder; /* NULL unless fields are decoded once they are cut */
    buffer stored_nulls;     /* with a decoder: the option "null" in its encoding, as spans of STORED */
    buffer stored;
} widths;

static widths *widths_of(const framing *f) {
    return f->syntax_own;
}

static const fixed_column *columns_of(const widths *w) {
    return w->rule.layout.columns.items;
}

static size_t column_count(const widths *w) {
    return ARRAY_COUNT(w->rule.layout.columns);
}

/* A word that the encoding lacks is in no record. */
static recut_status encode_nulls(widths *w, const recut_options *options, iconv_t encoder, recut_error *err) {
    for (slice rest = buffer_slice(&options->null), word; option_list_next(&rest, &word);) {
        bool is_valid = false;
        const size_t begin = w->stored.length;
        TRY(transcode_whole(encoder, word, &w->stored, &is_valid, err));
        const span place = {(uint32_t)begin, (uint32_t)w->stored.length};
        TRY(buffer_append(&w->stored_nulls, &place, is_valid ? sizeof place : 0, err));
    }
    return RECUT_OK;
}

static recut_status prepare_decoding(framing *f, const char *encoding, recut_error *err) {
    widths *w = widths_of(f);
    TRY(stored_decoder_open(encoding, &w->decoder, err));
    snprintf(f->declared_encoding, sizeof f->declared_encoding, "%s", encoding);
    iconv_t encoder;
    TRY(encoding_open_encoder(encoding, &encoder, err));
    recut_status status = encode_nulls(w, f->options, encoder, err);
    iconv_close(encoder);
    return status;
}

static recut_status prepare(framing *f, recut_error *err) {
    const recut_options *options = f->options;
    if (options->lines > 1 || options->row_names) {
        return FAIL_AS(err, OPTION_OUT_OF_SCOPE, NULL, options->row_names ? "row-names" : "widths",
                       options->row_names ? "fixed widths" : "records of several lines");
    }
    widths *w = f->syntax_own = os_calloc(1, sizeof *w);
    if (w == NULL) {
        return FAIL_MEMORY(err);
    }
    const width_layout *layout = &w->rule.layout;
    TRY(width_layout_parse(buffer_slice(&options->widths), &w->rule.layout, err));
    w->rule.counts_characters = !options_reads_binary(options);
    f->columns = column_count(w);
    f->has_given_names = layout->has_names;
    f->expects_header |= layout->has_names;
    if (w->rule.counts_characters) {
        return RECUT_OK;
    }
    const size_t needed = layout->total < WIDTH_OF_REST ? layout->total : layout->total - WIDTH_OF_REST;
    if (needed > options->bytes) {
        return FAIL_AS(err, WIDTHS_PAST_BYTES, NULL, needed, options->bytes);
    }
    f->field_bytes = min_size(layout->total, options->bytes);
    return options->encoding.data != NULL ? prepare_decoding(f, option_string(&options->encoding), err)
                                          : RECUT_OK;
}

static void release(void *own) {
    widths *w = own;
    buffer_free(&w->rule.layout.columns.bytes);
    stored_decoder_close(w->decoder);
    buffer_free(&w->stored_nulls);
    buffer_free(&w->stored);
    free(w);
}

/* Moves *AT past the column. */
static field cut_stored(const widths *w, const fixed_column *c, slice record, size_t *at) {
    const size_t begin = min_size(*at + c->gap, record.length);
    *at = min_size(begin + c->width, record.length);
    const slice bytes = stored_without_padding(w->decoder, (slice){record.data + begin, *at - begin});
    return (field){bytes, begin < record.length ? FIELD_TEXT : FIELD_NULL,
                   !stored_is_ascii(w->decoder, bytes)};
}

static void cut(const framing *f, slice record, field *out, size_t count) {
    const widths *w = widths_of(f);
    if (w->decoder == NULL) {
        cut_record[f->isa](&w->rule, record, out, count);
        return;
    }
    for (size_t i = 0, at = 0; i < count; i++) {
        out[i] = cut_stored(w, &columns_of(w)[i], record, &at);
    }
}

static slice text_past(const framing *f, slice record) {
    const widths *w = widths_of(f);
    const size_t total = w->rule.layout.total;
    return record.length <= total ? (slice){0}
           : w->decoder != NULL   ? stored_without_padding(w->decoder, slice_from(record, total))
                                  : text_past_fields[f->isa](&w->rule, record);
}

static bool is_null(const framing *f, slice bytes) {
    const widths *w = widths_of(f);
    if (w->decoder == NULL) {
        return option_list_has(&f->options->null, bytes);
    }
    const span *words = (const span *)(const void *)w->stored_nulls.data;
    bool found = false;
    for (size_t i = 0; !found && i < w->stored_nulls.length / sizeof *words; i++) {
        found = slice_equal(bytes, (slice){w->stored.data + words[i].begin, words[i].end - words[i].begin});
    }
    return found;
}

/* The last name may be longer than its column. */
static void split_header(const framing *f, slice header, field *out) {
    const widths *w = widths_of(f);
    const size_t count = column_count(w);
    if (w->rule.layout.has_names) {
        for (size_t i = 0; i < count; i++) {
            out[i] = (field){columns_of(w)[i].name, FIELD_TEXT, false};
        }
        return;
    }
    cut(f, header, out, count);
    slice *last = &out[count - 1].raw;
    const slice past = w->decoder == NULL ? text_past(f, header) : (slice){0};
    if (past.length > 0 && past.data == last->data + last->length) {
        last->length += past.length;
    }
    for (size_t i = 0; i < count; i++) {
        out[i].kind = FIELD_TEXT;
    }
}

static size_t split(const framing *f, slice record, bool is_header, field *out, size_t room) {
    const size_t count = column_count(widths_of(f));
    if (is_header) {
        if (room >= count) {
            split_header(f, record, out);
        }
        return count;
    }
    room = min_size(room, count);
    cut(f, record, out, room);
    for (size_t i = 0; f->options->null.data != NULL && i < room; i++) {
        if (is_null(f, out[i].raw)) {
            out[i] = (field){{out[i].raw.data, 0}, FIELD_NULL, false};
        }
    }
    return count;
}

static recut_status decode(const framing *f, field encoded, buffer *scratch, recut_error *err) {
    bool is_valid = false;
    TRY(stored_decode(widths_of(f)->decoder, encoded.raw, scratch, &is_valid, err));
    return is_valid
               ? RECUT_OK
               : FAIL_AS(err, FIELD_NOT_IN_ENCODING, NULL,
                         ESCAPED_BYTES(encoded.raw.data, encoded.raw.length), ESCAPED(f->declared_encoding));
}

static recut_status check(const framing *f, slice record, buffer *scratch, recut_error *err) {
    enum { MOST_SHOWN = 30 };
    const widths *w = widths_of(f);
    slice past = text_past(f, record);
    if (past.length > 0) {
        scratch->length = 0;
        TRY(w->decoder != NULL ? stored_decode(w->decoder, past, scratch, &(bool){false}, err) : RECUT_OK);
        past = scratch->length > 0 ? buffer_slice(scratch) : past;
        return FAIL_AS(err, TEXT_PAST_WIDTHS, NULL, escaped_excerpt(past.data, past.length, MOST_SHOWN).text,
                       w->rule.layout.total, w->rule.counts_characters ? "characters" : "bytes");
    }
    const bool may_be_invalid = w->decoder != NULL && !stored_decoder_takes_all(w->decoder);
    for (size_t i = 0, at = 0; may_be_invalid && i < column_count(w); i++) {
        TRY(field_text(f, cut_stored(w, &columns_of(w)[i], record, &at), scratch, &(slice){0}, err));
    }
    return RECUT_OK;
}

static recut_status fill_cells(const framing *f, const uint8_t *bytes, const span *spans, size_t count,
                               cell_block *cells, recut_error *err) {
    const widths *w = widths_of(f);
    return w->decoder == NULL && cells->width == column_count(w)
               ? cut_cells[f->isa](&w->rule, bytes, spans, count, cells, err)
               : RECUT_OK;
}

const field_syntax syntax_widths = {.prepare = prepare,
                                    .release = release,
                                    .check = check,
                                    .decode = decode,
                                    .split = split,
                                    .fill_cells = fill_cells};
