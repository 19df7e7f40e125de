#include "verbs/grep_encoding.h"

#include "base/diagnostic.h"
#include "base/utf8.h"
#include "verbs/encoding_note.h"

/* A short record of GBK is valid UTF-8 now and then. */
enum { SAMPLE_RECORDS = 100, FOREIGN_FOR_EACH_VALID = 4 };

recut_status grep_encoding_take(grep_encoding *e, const batch *b, bool is_all_ascii, recut_error *err) {
    if (b->first) {
        *e = (grep_encoding){0};
    }
    for (size_t i = 0; !is_all_ascii && i < b->count && e->valid + e->foreign.count < SAMPLE_RECORDS; i++) {
        slice record = batch_record(b, i);
        if (!is_in_other_encoding(&b->input->framing, record)) {
            e->valid += !utf8_is_ascii(record.data, record.length);
        } else if (e->foreign.count++ == 0) {
            e->foreign.offset = b->start.offset + b->spans[i].begin;
            e->foreign.line = batch_line_at(b, b->spans[i].begin, &(line_finder){0});
        }
    }
    if (b->last && e->foreign.count > FOREIGN_FOR_EACH_VALID * e->valid) {
        return FAIL_AS(err, SEARCHED_TEXT_NOT_UTF8, b->input->name, anomaly_place(e->foreign).text);
    }
    return RECUT_OK;
}
