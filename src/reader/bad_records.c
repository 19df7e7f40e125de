#include "reader/bad_records.h"

#include "base/escape.h"
#include "base/json_text.h"
#include "base/utf8.h"
#include "options/spelling.h"
#include "source/file.h"

#include <inttypes.h>

enum { EXCERPT_BYTES = 72 };

typedef struct {
    char text[sizeof(((bad_stretch *)NULL)->reason) + 128];
} reason_text;

static reject place(const batch *of, const bad_stretch *bad, line_finder *finder, reason_text *reason) {
    batch b = *of;
    b.length = bad->end; /* a fatal one lies past the batch */
    reject placed = {b.input->name,
                     b.input->ordinal,
                     b.start.offset + bad->begin,
                     batch_line_at(&b, bad->begin, finder),
                     {b.bytes + bad->begin, bad->end - bad->begin},
                     reason->text,
                     bad->diagnostic};
    line_finder ahead = *finder;
    char *end = stpcpy(reason->text, bad->reason);
    if (bad->names_line) {
        end = stpcpy(end, placed.line > 0 ? " line " : " the line of byte ");
        *put_decimal(end, placed.line > 0 ? batch_line_at(&b, bad->fault_at, &ahead)
                                          : b.start.offset + bad->fault_at) = '\0';
    }
    spell_options(b.input->framing.options->spelling, reason->text, sizeof reason->text);
    return placed;
}

recut_status bad_records_set_aside(const read_config *r, const batch *b, const findings *found,
                                   recut_error *err) {
    line_finder finder = {0};
    for (size_t i = 0; r->rejects.take != NULL && i < findings_bads(found); i++) {
        bad_stretch bad = findings_bad(found, i);
        if (bad_is_fatal(&r->framing, &bad)) {
            break;
        }
        reason_text reason;
        reject placed = place(b, &bad, &finder, &reason);
        recut_status status = r->rejects.take(r->rejects.context, &placed, err);
        if (status != RECUT_OK) {
            err->offset = placed.offset;
            err->line = placed.line;
            return status;
        }
    }
    return RECUT_OK;
}

recut_status bad_records_take(const read_config *r, scan_result *p, recut_error *err) {
    batch *b = &p->batch;
    recut_status status = bad_records_set_aside(r, b, &p->found, err);
    if (status == RECUT_LIMIT) {
        b->last = false;
        /* A reading that only counts has no spans. */
        while (b->count > 0 &&
               (r->only_counts || b->start.offset + b->spans[b->count - 1].begin >= err->offset)) {
            b->count--;
        }
    }
    if (r->limit != NULL) {
        r->limit->accepted += b->items != NULL ? b->items->sound_records : b->count;
    }
    return status;
}

recut_status bad_record_fail(const batch *b, const bad_stretch *bad, recut_error *err) {
    reason_text reason;
    reject placed = place(b, bad, &(line_finder){0}, &reason);
    error_set(err, bad->code, 0, "%s: ", ESCAPED(name_of_path(placed.file)));
    if (placed.line > 0) {
        error_append(err, "line %" PRIu64 " (byte %" PRIu64 "): %s", placed.line, placed.offset,
                     placed.reason);
    } else {
        error_append(err, "byte %" PRIu64 ": %s", placed.offset, placed.reason);
    }
    if (placed.bytes.length > 0) {
        error_append(err, "\n  %s",
                     escaped_excerpt(placed.bytes.data, placed.bytes.length, EXCERPT_BYTES).text);
    }
    if (bad->advice != NULL) {
        error_append(err, "\n  %s", bad->advice);
    }
    if (bad->code == RECUT_BAD_RECORD) {
        error_append(err, "\n  %suse " OPTION_AS("rejects", "FILE") " to set bad records aside and go on",
                                                 bad->advice != NULL ? "or " : "");
    }
    error_classify(err, bad->diagnostic, placed.file);
    err->offset = placed.offset;
    err->line = placed.line;
    return bad->code;
}

static recut_status append_base64(buffer *out, slice bytes, recut_error *err) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    TRY(buffer_reserve(out, (bytes.length + 2) / 3 * 4, err));
    for (size_t at = 0; at < bytes.length; at += 3) {
        size_t count = min_size(3, bytes.length - at);
        uint8_t three[3] = {0};
        memcpy(three, bytes.data + at, count);
        uint32_t bits = (uint32_t)three[0] << 16 | (uint32_t)three[1] << 8 | three[2];
        for (size_t i = 0; i < 4; i++) {
            out->data[out->length++] = (uint8_t)(i <= count ? digits[bits >> (18 - 6 * i) & 63] : '=');
        }
    }
    return RECUT_OK;
}

static recut_status append_text(buffer *out, const char *text, recut_error *err) {
    return buffer_append(out, text, strlen(text), err);
}

/* A file may hold little but damage, so this does without printf. */
recut_status reject_describe(const reject *bad, buffer *line, recut_error *err) {
    TRY(append_text(line, "{\"file\":", err));
    TRY(json_append_string(line, slice_of(AS_UTF8(bad->file)), err));
    TRY(append_text(line, ",\"line\":", err));
    TRY(bad->line > 0 ? append_decimal(bad->line, line, err) : append_text(line, "null", err));
    TRY(append_text(line, ",\"offset\":", err));
    TRY(append_decimal(bad->offset, line, err));
    TRY(append_text(line, ",\"length\":", err));
    TRY(append_decimal(bad->bytes.length, line, err));
    TRY(append_text(line, ",\"reason\":", err));
    TRY(json_append_string(line, slice_of(AS_UTF8(bad->reason)), err));
    if (utf8_is_valid(bad->bytes.data, bad->bytes.length)) {
        TRY(append_text(line, ",\"text\":", err));
        TRY(json_append_string(line, bad->bytes, err));
        return append_text(line, "}\n", err);
    }
    TRY(append_text(line, ",\"base64\":\"", err));
    TRY(append_base64(line, bad->bytes, err));
    return append_text(line, "\"}\n", err);
}
