#include "reference/walk.h"

static void read_framed(walk *w) {
    const recut_options *o = w->options;
    if (o->csv) {
        read_csv(w);
    } else if (o->json || o->json_values || o->path.data != NULL || o->members.data != NULL) {
        read_json(w);
    } else if (o->sep.data != NULL) {
        read_with_sep(w, o->record_delimiter.data != NULL ? read_delimited : read_lines);
    } else if (o->record_delimiter.data != NULL) {
        read_delimited(w);
    } else if (o->bytes > 0) {
        read_fixed_length(w);
    } else if (o->start.data != NULL) {
        read_started(w);
    } else if (o->xml.data != NULL) {
        read_xml(w);
    } else if (o->fastq) {
        read_fastq(w);
    } else if (o->fasta) {
        read_fasta(w);
    } else {
        read_lines(w);
    }
}

static walk open_walk(const sample *s, recut_options *options, buffer *padded) {
    add_bytes(padded, s->bytes.data, s->bytes.length);
    walk w = {.sample = s, .options = options, .bytes = padded->data, .size = padded->length};
    w.most = options->max_record;
    w.line = 1;
    bool has_mark = has_at(&w, 0, slice_of("\xEF\xBB\xBF"));
    w.start = has_mark && options->bytes == 0 ? 3 : 0;
    for (uint64_t i = 0; i < options->skip && w.start < w.size; i++) {
        w.start = next_line(&w, w.start);
    }
    w.head = settle_head(s, options, &w.out);
    w.start = options->csv || options->header ? w.head.start : w.start;
    return w;
}

outcome reference_read(const sample *s) {
    recut_options *options = sample_options(s);
    buffer padded = {0};
    walk w = open_walk(s, options, &padded);
    if (goes_on(&w, w.start)) {
        read_framed(&w);
    }
    buffer_free(&w.head.holders);
    buffer_free(&padded);
    recut_options_free(options);
    return w.out;
}

const char *reference_flaw_of_recovery(const sample *s, const outcome *o) {
    recut_options *options = sample_options(s);
    buffer padded = {0};
    walk w = open_walk(s, options, &padded);
    const char *flaw = json_flaw_of_recovery(&w, o);
    outcome_free(&w.out);
    buffer_free(&w.head.holders);
    buffer_free(&padded);
    recut_options_free(options);
    return flaw;
}
