#include "inspect/inspect.h"

#include "base/escape.h"
#include "invocation.h"
#include "options/value.h"
#include "page.h"

#include "source/listing.h"
#include "source/source.h"
#include "status_line.h"

#include <inttypes.h>
#include <stdio.h>

enum { INDENT = 2, LABEL_WIDTH = 10, GAP = 2, LINES_SHOWN = 5, NARROWEST_EXAMPLE = 16 };

static void put_heading(page *p, const char *text) {
    page_end_line(p);
    page_put_bold(p, slice_of(text));
    page_end_line(p);
}

static void put_labelled(page *p, const char *label, slice text) {
    if (text.length > 0) {
        page_move_to(p, INDENT);
        page_put(p, label);
        page_move_to(p, INDENT + LABEL_WIDTH);
        page_put_wrapped(p, text);
        page_end_line(p);
    }
}

typedef struct {
    char text[48];
} amount;

static amount counted(uint64_t count, const char *noun) {
    amount a;
    snprintf(a.text, sizeof a.text, "%" PRIu64 " %s%s", count, noun, count == 1 ? "" : "s");
    return a;
}

static slice flags_of(const candidate *c) {
    return (slice){c->flags.data + 1, c->flags.length - 1};
}

static void put_sample(page *p, const inspection *found) {
    const file_sample *s = &found->sample;
    char extent[64] = "The whole file";
    char packing[32] = "";
    char spanning[64] = "";
    if (!s->is_whole) {
        snprintf(extent, sizeof extent, "The first %s",
                 s->length % MIB == 0 ? size_spelled(s->length).text : counted(s->length, "byte").text);
    }
    if (s->codec != CODEC_NONE) {
        snprintf(packing, sizeof packing, ", out of %s", codec_type_of(s->codec)->name);
    }
    if (found->multi_line_records > 0) {
        snprintf(spanning, sizeof spanning, ", %" PRIu64 " of them on several lines",
                 found->multi_line_records);
    }
    char text[256];
    snprintf(text, sizeof text, "%s%s: %s%s.", extent, packing,
             counted(found->candidates[0].records, "record").text, spanning);
    put_labelled(p, "Sample", slice_of(text));
}

static void put_summary(page *p, const inspection *found) {
    const candidate *best = &found->candidates[0];
    page_put_bold(p, buffer_slice(&found->name));
    page_put(p, best->proposal.doubt[0] != '\0' ? ": unsure; perhaps " : ": ");
    page_put(p, best->proposal.kind);
    page_put(p, found->needs_encoding ? ", but not in UTF-8" : "");
    page_end_line(p);
    put_labelled(p, "Framing", flags_of(best));
    put_labelled(p, "Why", slice_of(best->proposal.why));
    put_labelled(p, "Check", slice_of(best->proposal.doubt));
    put_sample(p, found);
    for (size_t i = 0; i < ARRAY_COUNT(found->notes); i++) {
        put_labelled(p, "Note", buffer_slice(&found->notes.items[i]));
    }
}

/* Which fields are shown: the levels of a tree that fit whole, or else the first columns. */
typedef struct {
    const inspection_field *end;
    size_t most_depth, count;
} field_choice;

static field_choice choose_fields(const inspection_field *fields, size_t count) {
    enum { MOST_COLUMNS_SHOWN = 30, MOST_ROWS_OF_A_TREE = 200 };
    field_choice chosen = {0};
    for (size_t depth = 0; chosen.count < count; depth++) {
        size_t rows = 0;
        for (size_t i = 0; i < count; i++) {
            rows += fields[i].depth <= depth;
        }
        if (depth > 0 && rows > MOST_ROWS_OF_A_TREE) {
            break;
        }
        chosen = (field_choice){fields + count, depth, rows};
    }
    if (chosen.most_depth == 0 && chosen.count > MOST_COLUMNS_SHOWN + 1) {
        for (chosen = (field_choice){.end = fields}; chosen.count < MOST_COLUMNS_SHOWN; chosen.end++) {
            chosen.count += chosen.end->depth == 0;
        }
    }
    return chosen;
}

/* A field whose members follow leaves its examples to them. */
static size_t examples_of(const inspection_field *f, field_choice chosen) {
    return f + 1 < chosen.end && f[1].depth > f->depth && f[1].depth <= chosen.most_depth ? 0 : RECORDS_SHOWN;
}

typedef struct {
    size_t name, type, example;
} field_widths;

static field_widths measure_fields(const page *p, const inspection_field *fields, field_choice chosen) {
    field_widths w = {.example = 1};
    for (const inspection_field *f = fields; f < chosen.end; f++) {
        if (f->depth <= chosen.most_depth) {
            w.name = max_size(w.name, INDENT * f->depth + page_width_of(buffer_slice(&f->label)));
            w.type = max_size(w.type, page_width_of(slice_of(f->type)));
            for (size_t i = 0; i < examples_of(f, chosen); i++) {
                w.example = max_size(w.example, page_width_of(buffer_slice(&f->examples[i])));
            }
        }
    }
    return (field_widths){min_size(w.name, p->width * 2 / 5), min_size(w.type, p->width / 4), w.example};
}

/* A row for each field, and a column for each of its first values that there is room for. */
static void put_fields(page *p, const inspection_field *fields, size_t count) {
    const field_choice chosen = choose_fields(fields, count);
    field_widths w = measure_fields(p, fields, chosen);
    size_t start = INDENT + w.name + GAP + w.type + GAP;
    size_t room = p->width + GAP - start;
    size_t columns =
        min_size(max_size(room / (min_size(w.example, NARROWEST_EXAMPLE) + GAP), 1), RECORDS_SHOWN);
    w.example = min_size(w.example, room / columns - GAP);
    put_heading(p, "Fields, with their first values");
    for (const inspection_field *f = fields; f < chosen.end; f++) {
        if (f->depth > chosen.most_depth) {
            continue;
        }
        const size_t indent = min_size(INDENT * f->depth, w.name * 3 / 4);
        page_move_to(p, INDENT + indent);
        page_put_clipped(p, buffer_slice(&f->label), w.name - indent);
        page_move_to(p, INDENT + w.name + GAP);
        page_put_clipped(p, slice_of(f->type), w.type);
        for (size_t i = 0; i < min_size(columns, examples_of(f, chosen)); i++) {
            page_move_to(p, start + i * (w.example + GAP));
            page_put_clipped(p, buffer_slice(&f->examples[i]), w.example);
        }
        page_end_line(p);
    }
    if (chosen.count < count) {
        page_move_to(p, INDENT);
        page_put(p, "and ");
        page_put(p, counted(count - chosen.count, "more field").text);
        page_put(p, ", which --as json lists");
        page_end_line(p);
    }
}

static void put_record(page *p, size_t number, slice text) {
    size_t at = 0;
    for (size_t lines = 0; lines == 0 || at < text.length; lines++) {
        slice line = {text.data + at, 0};
        while (at + line.length < text.length && !is_line_end(line.data[line.length])) {
            line.length++;
        }
        at += line.length;
        at += at + 1 < text.length && text.data[at] == '\r' && text.data[at + 1] == '\n' ? 2 : 1;
        page_move_to(p, INDENT);
        page_put(p, lines == 0 ? (char[]){(char)('0' + number), '\0'} : "");
        page_move_to(p, INDENT + 1 + GAP);
        bool is_cut = lines + 1 == LINES_SHOWN && at < text.length;
        page_put_clipped(p, is_cut ? slice_of("…") : line, p->width - p->column);
        page_end_line(p);
        at = is_cut ? text.length : at;
    }
}

static void put_candidate(page *p, const candidate *c) {
    page_move_to(p, INDENT);
    page_put_wrapped(p, flags_of(c));
    char text[128];
    snprintf(text, sizeof text, "%s, %s", c->proposal.kind, counted(c->records, "record").text);
    if (p->column + GAP > p->width / 2) {
        page_end_line(p);
    }
    page_move_to(p, p->width / 2);
    page_put_wrapped(p, slice_of(text));
    page_end_line(p);
}

static void put_inspection(page *p, const inspection *found) {
    put_summary(p, found);
    if (ARRAY_COUNT(found->fields) > 0) {
        put_fields(p, found->fields.items, ARRAY_COUNT(found->fields));
    }
    for (size_t i = 0; i < found->record_count; i++) {
        if (i == 0) {
            put_heading(p, "First records");
        }
        put_record(p, i + 1, buffer_slice(&found->records[i].text));
    }
    for (size_t i = 1; i < found->candidate_count; i++) {
        if (i == 1) {
            put_heading(p, "Other candidates");
        }
        put_candidate(p, &found->candidates[i]);
    }
    for (size_t i = 0; i < found->offer_count; i++) {
        if (i == 0 || strcmp(found->offers[i].heading, found->offers[i - 1].heading) != 0) {
            put_heading(p, found->offers[i].heading);
        }
        page_move_to(p, INDENT);
        page_put(p, (const char *)found->offers[i].command.data);
        page_end_line(p);
    }
    page_end_line(p);
    page_put(p, (const char *)found->command.data);
    page_end_line(p);
}

static recut_status print(const invocation *call, const inspection *found, bool as_json, recut_error *err) {
    page p;
    page_open(&p);
    recut_status status = as_json ? inspection_write_json(found, &p.text, err) : RECUT_OK;
    if (as_json) {
        page_end_line(&p);
    } else {
        put_inspection(&p, found);
    }
    if (p.status != RECUT_OK) {
        status = FAIL_MEMORY(err);
    }
    status_line_give_way(call);
    if (status == RECUT_OK) {
        fwrite(p.text.data, 1, p.text.length, stdout);
    }
    page_close(&p);
    return status;
}

/* Of a folder, the first file stands for all. */
static recut_status inspect_input(const invocation *call, const listing *files, inspection *found,
                                  recut_error *err) {
    if (files->count == 0) {
        return FAIL(err, RECUT_USAGE, "%s holds no file to inspect", ESCAPED(call->inputs[0]));
    }
    size_t chosen = inspect_choose_file(files);
    stream *bytes = NULL;
    TRY(source_open_listed(call->options, files, chosen, call->options->cancel, &bytes, err));
    TRY(inspect_with_edges(call->options, files->paths[chosen], bytes, found, err));
    return call->input_count > 0 ? inspection_offer_directory(found, call->inputs[0], files, chosen, err)
                                 : RECUT_OK;
}

recut_status verb_inspect(invocation *call, recut_error *err) {
    const char *form = option_string(&call->options->as);
    if (form != NULL && strcmp(form, "json") != 0) {
        return FAIL(err, RECUT_USAGE, "inspect writes text, or --as json; not --as %s", ESCAPED(form));
    }
    if (call->input_count > 1) {
        return FAIL(err, RECUT_USAGE, "inspect takes one file at a time: recut inspect FILE");
    }
    listing files = {0};
    inspection found = {0};
    recut_status status = listing_make(call->options, call->inputs, call->input_count, &files, err);
    status = status == RECUT_OK ? inspect_input(call, &files, &found, err) : status;
    status = status == RECUT_OK ? print(call, &found, form != NULL, err) : status;
    inspection_free(&found);
    listing_free(&files);
    return status;
}
