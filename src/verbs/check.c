#include "base/diagnostic.h"
#include "base/escape.h"
#include "base/varint.h"
#include "source/file.h"
#include "verbs/encoding_note.h"
#include "verbs/keyed.h"
#include "verbs/output_buffer.h"
#include "verbs/problem_list.h"

#include <inttypes.h>
#include <stdio.h>

/* A character may start in the last byte that is shown. */
enum { MOST_KEY_SHOWN = 80, MOST_KEY_KEPT = MOST_KEY_SHOWN + 4 };

/* What the shuffle of keys carries for each record. */
typedef struct {
    problem_place place;
    uint64_t number;
} occurrence;

typedef struct {
    const check_request *request;
    uint64_t columns; /* 0 for as many as the header has, or any number without one */
    keyed_input plan;
    problem_list problems;
    reject_handler set_aside; /* for --rejects, if it was given */
    const framing *framing;
    /* Changed only by commits: */
    encoding_note encoding;
    uint64_t records;
    bool counts_fields;
    buffer names, name_offsets; /* of the files, by ordinal */
    buffer key_text;
} checking;

typedef struct {
    keyed_scratch keyed;
    size_t first_foreign;      /* the first record that is not UTF-8, or the count */
    uint64_t foreign_problems; /* wrong counts in such records, which the commit lists */
} check_scratch;

static const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

static void take_warning(void *context, const recut_diagnostic *warning) {
    problem_list_warning(&((checking *)context)->problems, warning);
}

/* What the encoding explains is listed only in part, and a note names the option once. */
static recut_status list_bad(checking *c, const reject *bad, recut_error *err) {
    problem_place place = {bad->ordinal, bad->offset, bad->line};
    bool is_foreign = damage_is_in_other_encoding(c->framing, bad->bytes);
    bool blames_encoding = diagnostic_names(diagnostic_rows[bad->diagnostic].option, "encoding");
    if (is_foreign) {
        encoding_note_place(&c->encoding, bad->file, place);
    }
    if (blames_encoding && is_foreign) {
        bool is_listed = encoding_note_has_room(&c->encoding, PROBLEM_BAD);
        c->encoding.problems[PROBLEM_BAD]++;
        if (!is_listed) {
            return RECUT_OK;
        }
    }
    return problem_list_add(&c->problems, PROBLEM_BAD, bad->file, place, bad->reason, err);
}

static recut_status report_bad(void *context, const reject *bad, recut_error *err) {
    checking *c = context;
    TRY(list_bad(c, bad, err));
    return c->set_aside.take != NULL ? c->set_aside.take(c->set_aside.context, bad, err) : RECUT_OK;
}

/* 0 if any number will do. */
static uint64_t fields_wanted(const checking *c, const input *in) {
    return c->columns == 0 && in->has_header ? in->columns : c->columns;
}

static occurrence occurrence_of(const batch *b, size_t index, line_finder *lines) {
    size_t at = b->spans[index].begin;
    return (occurrence){{b->input->ordinal, b->start.offset + at, batch_line_at(b, at, lines)},
                        b->start.number + index};
}

static recut_status report_fields(checking *c, const batch *b, occurrence seen, size_t count,
                                  recut_error *err) {
    char text[128];
    snprintf(text, sizeof text, "record %" PRIu64 " has %zu field%s, not %" PRIu64, seen.number, count,
             plural(count), fields_wanted(c, b->input));
    return problem_list_add(&c->problems, PROBLEM_FIELDS, b->input->name, seen.place, text, err);
}

static recut_status check_fields(checking *c, const batch *b, check_scratch *scratch, recut_error *err) {
    const framing *f = &b->input->framing;
    uint64_t wanted = fields_wanted(c, b->input);
    line_finder lines = {0};
    for (size_t i = 0; wanted != 0 && i < b->count; i++) {
        size_t count = columns_count(f, batch_record(b, i));
        if (count != wanted && i >= scratch->first_foreign && is_in_other_encoding(f, batch_record(b, i))) {
            scratch->foreign_problems++;
        } else if (count != wanted) {
            TRY(report_fields(c, b, occurrence_of(b, i, &lines), count, err));
        }
    }
    return RECUT_OK;
}

/* Only commits know which problems are the first. */
static recut_status note_foreign_records(checking *c, const batch *b, const check_scratch *scratch,
                                         recut_error *err) {
    const framing *f = &b->input->framing;
    line_finder lines = {0};
    if (scratch->first_foreign < b->count) {
        encoding_note_place(&c->encoding, b->input->name,
                            occurrence_of(b, scratch->first_foreign, &lines).place);
    }
    uint64_t left = scratch->foreign_problems;
    for (size_t i = scratch->first_foreign; left > 0 && encoding_note_has_room(&c->encoding, PROBLEM_FIELDS);
         i++) {
        size_t count = columns_count(f, batch_record(b, i));
        if (count != fields_wanted(c, b->input) && is_in_other_encoding(f, batch_record(b, i))) {
            left--;
            c->encoding.problems[PROBLEM_FIELDS]++;
            TRY(report_fields(c, b, occurrence_of(b, i, &lines), count, err));
        }
    }
    c->encoding.problems[PROBLEM_FIELDS] += left;
    return RECUT_OK;
}

static recut_status add_keys(const batch *b, keyed_scratch *scratch, recut_error *err) {
    line_finder lines = {0};
    for (size_t i = 0; i < b->count; i++) {
        bool has_key;
        TRY(keyed_find(scratch, b, i, &has_key, err));
        if (has_key) {
            slice key;
            TRY(keyed_join(scratch, &key, err));
            occurrence seen = occurrence_of(b, i, &lines);
            TRY(shuffle_add(&scratch->writer, 0, key, (slice){(const uint8_t *)&seen, sizeof seen}, err));
        }
    }
    return RECUT_OK;
}

static recut_status check_batch(void *context, const batch *b, keyed_scratch *scratch, recut_error *err) {
    checking *c = context;
    check_scratch *own = (check_scratch *)scratch;
    own->first_foreign = first_in_other_encoding(b);
    own->foreign_problems = 0;
    TRY(check_fields(c, b, own, err));
    return c->request->unique != NULL ? add_keys(b, scratch, err) : RECUT_OK;
}

static recut_status note_file(checking *c, const input *in, recut_error *err) {
    TRY(buffer_append(&c->name_offsets, &c->names.length, sizeof c->names.length, err));
    TRY(buffer_append(&c->names, in->name, strlen(in->name) + 1, err));
    uint64_t wanted = fields_wanted(c, in);
    c->counts_fields |= wanted != 0;
    if (is_in_other_encoding(&in->framing, buffer_slice(&in->header))) {
        encoding_note_place(&c->encoding, in->name, (problem_place){.ordinal = in->ordinal});
    }
    if (!in->has_header || in->columns == wanted) {
        return RECUT_OK;
    }
    char text[128];
    snprintf(text, sizeof text, "the header has %zu field%s, not %" PRIu64, in->columns, plural(in->columns),
             wanted);
    return problem_list_add(&c->problems, PROBLEM_FIELDS, in->name, (problem_place){.ordinal = in->ordinal},
                            text, err);
}

static recut_status note_batch(void *context, const batch *b, keyed_scratch *scratch, recut_error *err) {
    checking *c = context;
    c->records += b->count;
    TRY(b->first ? note_file(c, b->input, err) : RECUT_OK);
    return note_foreign_records(c, b, (const check_scratch *)scratch, err);
}

static const char *file_name(const checking *c, uint64_t ordinal) {
    return (const char *)c->names.data + ((const size_t *)c->name_offsets.data)[ordinal];
}

static recut_status append_text(slice text, buffer *out, recut_error *err) {
    return buffer_append(out, text.data, text.length, err);
}

/* Its facts are six varints, and as much of the key as tells how it is shown. */
static recut_status report_duplicate(checking *c, slice key, occurrence first, occurrence again,
                                     recut_error *err) {
    const uint64_t numbers[] = {again.number,        again.place.line, first.number,
                                first.place.ordinal, first.place.line, first.place.offset};
    c->key_text.length = 0;
    TRY(keyed_append_parts(&c->plan, key, append_text, &c->key_text, err));
    uint8_t facts[COUNT_OF(numbers) * LONGEST_VARINT + MOST_KEY_KEPT];
    uint8_t *end = facts;
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        end = varint_write(end, numbers[i]);
    }
    for (size_t i = 0; i < min_size(c->key_text.length, MOST_KEY_KEPT); i++) {
        *end++ = c->key_text.data[i];
    }
    return problem_list_add_facts(&c->problems, PROBLEM_DUPLICATE, again.place,
                                  (slice){facts, (size_t)(end - facts)}, err);
}

static recut_status describe_duplicate(void *context, problem_place place, slice facts, buffer *out,
                                       recut_error *err) {
    const checking *c = context;
    uint64_t number;
    occurrence first;
    uint64_t *const numbers[] = {&number,           &place.line,        &first.number, &first.place.ordinal,
                                 &first.place.line, &first.place.offset};
    const uint8_t *key = facts.data;
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        key = varint_read(key, numbers[i]);
    }
    bool elsewhere = first.place.ordinal != place.ordinal;
    TRY(problem_append_place(file_name(c, place.ordinal), place, out, err));
    return buffer_printf(out, err,
                         "record %" PRIu64 " repeats the key '%s' of record %" PRIu64 "%s%s, at line %" PRIu64
                         " (byte %" PRIu64 ")\n",
                         number,
                         escaped_excerpt(key, facts.length - (size_t)(key - facts.data), MOST_KEY_SHOWN).text,
                         first.number, elsewhere ? " in " : "",
                         elsewhere ? ESCAPED(name_of_path(file_name(c, first.place.ordinal))) : "",
                         first.place.line, first.place.offset);
}

static recut_status next_occurrence(shuffle_reader *r, occurrence *seen, recut_error *err) {
    slice value;
    TRY(shuffle_next_value(r, &value, err));
    memcpy(seen, value.data, sizeof *seen);
    return RECUT_OK;
}

static recut_status check_key(void *context, shuffle_reader *r, recut_error *err) {
    slice key;
    occurrence first;
    occurrence again;
    TRY(shuffle_next_key(r, &key, err));
    TRY(next_occurrence(r, &first, err));
    recut_status status;
    while ((status = next_occurrence(r, &again, err)) == RECUT_OK) {
        TRY(report_duplicate(context, key, first, again, err));
    }
    return status == RECUT_END ? RECUT_OK : status;
}

static recut_status find_problems(checking *c, const input_set *in, const shuffle_plan *order,
                                  recut_error *err) {
    c->plan = (keyed_input){.in = in,
                            .keys = c->request->unique,
                            .use = LIST_OF_KEYS,
                            .context = c,
                            .work = check_batch,
                            .commit = note_batch,
                            .scratch_size = sizeof(check_scratch)};
    TRY(shuffle_open(order, &c->plan.into, err));
    recut_status status = keyed_read(&c->plan, err);
    if (status == RECUT_OK) {
        status = keyed_drain(c->plan.into, check_key, c, err);
    }
    shuffle_close(c->plan.into);
    return status;
}

/* What is not checked is not mentioned. */
static recut_status append_totals(const checking *c, buffer *line, recut_error *err) {
    const uint64_t *counts = c->problems.counts;
    TRY(buffer_printf(line, err, "%" PRIu64 " record%s, %" PRIu64 " bad record%s", c->records,
                      plural(c->records), counts[PROBLEM_BAD], plural(counts[PROBLEM_BAD])));
    if (c->counts_fields) {
        TRY(buffer_printf(line, err, ", %" PRIu64 " wrong field count%s", counts[PROBLEM_FIELDS],
                          plural(counts[PROBLEM_FIELDS])));
    }
    if (c->request->unique != NULL) {
        TRY(buffer_printf(line, err, ", %" PRIu64 " duplicate%s", counts[PROBLEM_DUPLICATE],
                          plural(counts[PROBLEM_DUPLICATE])));
    }
    return buffer_printf(line, err, ", %" PRIu64 " warning%s\n", counts[PROBLEM_WARNING],
                         plural(counts[PROBLEM_WARNING]));
}

/* A failure to read on comes after the problems before it, and without totals. */
static recut_status check_and_write(checking *c, const input_set *in, output_buffer *out, recut_error *err) {
    shuffle_plan keys = keyed_plan(in->config.options, SHUFFLE_PAIRS);
    shuffle_plan lines = keyed_plan(in->config.options, SHUFFLE_PAIRS);
    lines.memory /= 2;
    keys.memory -= lines.memory;
    TRY(problem_list_open(&lines, &c->problems, err));
    recut_status status = find_problems(c, in, &keys, err);
    encoding_note_write(&c->encoding, in->config.options, &c->problems);
    problem_describer duplicates = {describe_duplicate, c};
    if (status != RECUT_OK) {
        recut_error secondary;
        problem_list_write(&c->problems, duplicates, out, &secondary);
        return status;
    }
    TRY(problem_list_write(&c->problems, duplicates, out, err));
    TRY(append_totals(c, &out->text, err));
    return output_buffer_flush(out, err);
}

recut_status check_records(input_set *in, recut_options *options, const check_request *request,
                           verb_output out, uint64_t *problems, recut_error *err) {
    checking c = {.request = request,
                  .columns = options->columns,
                  .set_aside = in->config.rejects,
                  .framing = &in->config.framing};
    const recut_options as_given = *options;
    options->columns = 0; /* a wrong count is a problem of its own kind here, and makes no record bad */
    options->quiet = false;
    options->only_checks = true;
    recut_options_on_diagnostic(options, take_warning, &c);
    in->config.validator.counts_widths = c.columns == 0 && !in->config.framing.expects_header;
    in->config.validator.uses_fields = in->config.validator.judges_widths = true;
    read_config_set_aside(&in->config, (reject_handler){report_bad, &c});
    reject_limit_only_list(&in->limit);
    output_buffer totals = {.to = out};
    recut_status status = check_and_write(&c, in, &totals, err);
    options->columns = as_given.columns;
    options->quiet = as_given.quiet;
    options->only_checks = false;
    options->warnings = as_given.warnings;
    in->config.rejects = c.set_aside;
    *problems = 0;
    for (problem_kind kind = 0; kind < PROBLEM_KINDS; kind++) {
        *problems += c.problems.counts[kind];
    }
    problem_list_close(&c.problems);
    buffer_free(&c.names);
    buffer_free(&c.key_text);
    buffer_free(&c.name_offsets);
    buffer_free(&totals.text);
    return status;
}
