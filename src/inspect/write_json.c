/* An inspection as one JSON object. */
#include "inspect/inspect.h"

#include "base/json_text.h"

#include <inttypes.h>

/* LEAD is the punctuation and the name before the string. */
static recut_status put(buffer *out, const char *lead, slice text, recut_error *err) {
    TRY(buffer_printf(out, err, "%s", lead));
    return json_append_string(out, text, err);
}

static const char *truth(bool value) {
    return value ? "true" : "false";
}

static recut_status put_candidate(buffer *out, const candidate *c, recut_error *err) {
    const proposal *p = &c->proposal;
    TRY(put(out, "\"kind\":", slice_of(p->kind), err));
    TRY(buffer_printf(out, err, ",\"options\":{"));
    for (size_t i = 0; i < p->option_count; i++) {
        TRY(put(out, i > 0 ? "," : "", slice_of(p->options[i].name), err));
        TRY(put(out, ":", slice_of(p->options[i].value), err));
    }
    return put(out, "},\"why\":", slice_of(p->why), err);
}

static recut_status put_sample(buffer *out, const inspection *result, recut_error *err) {
    const file_sample *s = &result->sample;
    TRY(buffer_printf(out, err,
                      ",\"sample\":{\"bytes\":%zu,\"whole\":%s,\"records\":%" PRIu64
                      ",\"multi_line\":%" PRIu64 ",\"bad\":%" PRIu64 "}",
                      s->length, truth(s->is_whole), result->candidates[0].records,
                      result->multi_line_records, result->bad_records));
    TRY(s->codec == CODEC_NONE ? buffer_printf(out, err, ",\"compression\":null")
                               : put(out, ",\"compression\":", slice_of(codec_type_of(s->codec)->name), err));
    return s->is_utf8 ? buffer_printf(out, err, ",\"not_utf8\":null")
                      : buffer_printf(out, err, ",\"not_utf8\":{\"line\":%" PRIu64 ",\"offset\":%" PRIu64 "}",
                                      s->invalid_line, s->invalid_offset);
}

static recut_status put_field(buffer *out, const inspection_field *f, recut_error *err) {
    TRY(put(out, "{\"name\":", buffer_slice(&f->name), err));
    TRY(put(out, ",\"type\":", slice_of(f->type), err));
    TRY(buffer_printf(out, err, ",\"depth\":%zu,\"repeats\":%s,\"examples\":[", f->depth, truth(f->repeats)));
    for (size_t i = 0; i < RECORDS_SHOWN && f->examples[i].data != NULL; i++) {
        TRY(put(out, i > 0 ? "," : "", buffer_slice(&f->examples[i]), err));
    }
    return buffer_printf(out, err, "]}");
}

static recut_status put_lists(buffer *out, const inspection *result, recut_error *err) {
    TRY(buffer_printf(out, err, ",\"notes\":["));
    for (size_t i = 0; i < ARRAY_COUNT(result->notes); i++) {
        TRY(put(out, i > 0 ? "," : "", buffer_slice(&result->notes.items[i]), err));
    }
    TRY(buffer_printf(out, err, "],\"fields\":["));
    for (size_t i = 0; i < ARRAY_COUNT(result->fields); i++) {
        TRY(buffer_printf(out, err, "%s", i > 0 ? "," : ""));
        TRY(put_field(out, &result->fields.items[i], err));
    }
    TRY(buffer_printf(out, err, "],\"records\":["));
    for (size_t i = 0; i < result->record_count; i++) {
        TRY(put(out, i > 0 ? "," : "", buffer_slice(&result->records[i].text), err));
    }
    TRY(buffer_printf(out, err, "],\"other_commands\":["));
    for (size_t i = 0; i < result->offer_count; i++) {
        TRY(put(out, i > 0 ? "," : "", buffer_slice(&result->offers[i].command), err));
    }
    TRY(buffer_printf(out, err, "],\"candidates\":["));
    for (size_t i = 1; i < result->candidate_count; i++) {
        TRY(buffer_printf(out, err, "%s{", i > 1 ? "," : ""));
        TRY(put_candidate(out, &result->candidates[i], err));
        TRY(buffer_printf(out, err, ",\"records\":%" PRIu64 "}", result->candidates[i].records));
    }
    return buffer_printf(out, err, "]");
}

recut_status inspection_write_json(const inspection *result, buffer *out, recut_error *err) {
    const char *doubt = result->candidates[0].proposal.doubt;
    TRY(put(out, "{\"file\":", buffer_slice(&result->name), err));
    TRY(buffer_printf(out, err, ","));
    TRY(put_candidate(out, &result->candidates[0], err));
    TRY(buffer_printf(out, err, ",\"sure\":%s", truth(result->is_sure)));
    TRY(doubt[0] != '\0' ? put(out, ",\"doubt\":", slice_of(doubt), err)
                         : buffer_printf(out, err, ",\"doubt\":null"));
    TRY(put_sample(out, result, err));
    TRY(put_lists(out, result, err));
    TRY(put(out, ",\"command\":", buffer_slice(&result->command), err));
    return buffer_printf(out, err, "}");
}
