#include "support/footer.h"

#include "reference/reference.h"
#include "support/examine.h"

#include <stdlib.h>

void add_footer_at_times(rng *d, buffer *options) {
    if (rng_one_in(d, 5)) {
        ADD_FORMATTED(options, FOOTER_OPTION "%zu", 1 + rng_below(d, rng_one_in(d, 4) ? 20 : 2));
    }
}

static outcome read_plainly(const sample *s) {
    buffer complaint = {0};
    outcome read = {0};
    read_one_config(s, plain_config(), &read, &complaint);
    buffer_free(&complaint);
    return read;
}

static outcome read_keeping_footer(sample s) {
    buffer options = {0};
    add_bytes(&options, s.options, (size_t)(strstr(s.options, FOOTER_OPTION) - s.options));
    s.options = text_of(&options);
    outcome read = read_plainly(&s);
    buffer_free(&options);
    return read;
}

/* A reference heeds the footer only in the head, which it takes from the product. */
static outcome read_all(const sample *s) {
    outcome all = reference_read(s);
    if (all.stops_at_damage) {
        outcome_free(&all);
        all = read_keeping_footer(*s);
    }
    return all;
}

static bool is_cut_off(const sample *s, const outcome *all, const recut_options *options) {
    size_t records = extent_count(&all->records);
    size_t stretches = extent_count(&all->stretches);
    if (stretches == 0 || options->bytes > 0 || options->csv ||
        (records > 0 &&
         extent_at(&all->records, records - 1).offset >= extent_at(&all->stretches, stretches - 1).offset)) {
        return false;
    }
    outcome worded = read_keeping_footer(*s);
    const char *last = text_of(&worded.reasons);
    for (const char *end; (end = strchr(last, '\n')) != NULL && end[1] != '\0';) {
        last = end + 1;
    }
    /* Words in quotes are the sample's own. */
    bool is_so = strchr(last, '\'') == NULL &&
                 (strstr(last, "is cut off") != NULL || strstr(last, "by the end of the file") != NULL);
    outcome_free(&worded);
    return is_so;
}

static bool is_left_over(slice text, bool is_bad, const recut_options *options, slice sep) {
    bool has_ctrl_z = false;
    for (size_t i = 0; i < text.length; i++) {
        has_ctrl_z |= text.data[i] == 0x1A;
        if ((!is_white_space(text.data[i]) && text.data[i] != 0x1A) ||
            (sep.length > 0 && starts_with(slice_from(text, i), sep))) {
            return false;
        }
    }
    return is_bad || (options->bytes == 0 && (has_ctrl_z || sep.length > 0));
}

/* UINT64_MAX if the reading never comes to one. */
static uint64_t start_of_footer(const sample *s) {
    const sample recovering = {s->options, s->bytes, .rejects = true};
    recut_options *options = sample_options(s);
    outcome all = read_all(&recovering);
    slice sep = buffer_slice(options->csv ? &all.sep : &options->sep);
    size_t left[] = {extent_count(&all.records), extent_count(&all.stretches)};
    uint64_t start = UINT64_MAX;
    uint64_t wanted = all.line != 0 || is_cut_off(&recovering, &all, options) ? 0 : options->footer;
    for (uint64_t dropped = 0; dropped < wanted && left[0] + left[1] > 0;) {
        bool is_bad = left[1] > 0 && (left[0] == 0 || extent_at(&all.stretches, left[1] - 1).offset >
                                                          extent_at(&all.records, left[0] - 1).offset);
        extent last = extent_at(is_bad ? &all.stretches : &all.records, --left[is_bad]);
        start = last.offset;
        dropped +=
            dropped > 0 || !is_left_over((slice){s->bytes.data + start, last.length}, is_bad, options, sep);
    }
    outcome_free(&all);
    recut_options_free(options);
    return start;
}

static void drop_from(buffer *list, uint64_t offset) {
    while (list->length > 0 && extent_at(list, extent_count(list) - 1).offset >= offset) {
        list->length -= sizeof(extent);
    }
}

/* Recovery may find a footer inside what a strict reading takes for a record. That reading goes on. */
static bool runs_past(const buffer *records, uint64_t offset) {
    extent last = records->length > 0 ? extent_at(records, extent_count(records) - 1) : (extent){0};
    return last.offset + last.length > offset;
}

outcome expect_without_footer(const sample *s) {
    uint64_t start = start_of_footer(s);
    outcome o = read_all(s);
    drop_from(&o.records, start);
    drop_from(&o.stretches, start);
    if (o.line != 0 && o.offset >= start && !runs_past(&o.records, start)) {
        o.status = RECUT_OK;
        o.offset = o.line = 0;
    }
    /* The checks at the end of the file do not see the footer. They must only be the same in every way. */
    if (o.line == 0) {
        outcome plain = read_plainly(s);
        o.status = plain.line == 0 ? plain.status : o.status;
        outcome_free(&plain);
    }
    o.may_warn = true;
    return o;
}
