#include "verbs/grep_hint.h"

#include "fields/one_line.h"
#include "fields/syntax.h"
#include "options/warn.h"

enum { SAMPLE_BYTES = 64 * 1024 };

/* The record that is sought may come after the sample, so a pattern with a value right after a key's colon is
 * enough, if the records have a space there. */
static bool lacks_space_of(const char *pattern, slice record) {
    const char *colon = strstr(pattern, "\":");
    return colon != NULL && colon[2] != '\0' && strchr("\"-0123456789tfn{", colon[2]) != NULL &&
           memmem(record.data, record.length, "\": ", 3) != NULL;
}

recut_status grep_hint_take(grep_hint *h, const regex *pattern, const char *text, const batch *b,
                            recut_error *err) {
    const framing *f = &b->input->framing;
    buffer compact = {0};
    regex_match *match = NULL;
    recut_status status = RECUT_OK;
    for (size_t i = 0;
         f->syntax->has_typed_values && i < b->count && h->bytes_seen < SAMPLE_BYTES && !h->is_due; i++) {
        slice record = batch_record(b, i);
        h->bytes_seen += record.length;
        compact.length = 0;
        if (record.length > MIB ||
            (status = append_compact_json(f->isa, record, &compact, err)) != RECUT_OK) {
            break;
        }
        h->is_due = compact.length < record.length &&
                    (lacks_space_of(text, record) ||
                     regex_search(pattern, buffer_slice(&compact), &match, &(recut_error){0}) == RECUT_OK);
    }
    regex_match_free(match);
    buffer_free(&compact);
    return status;
}

void grep_hint_give(const grep_hint *h, const recut_options *options) {
    if (h->is_due) {
        WARN(options, PATTERN_FOR_COMPACT_JSON, NULL);
    }
}
