#include "support/rows.h"

#include "base/escape.h"
#include "simd/mask.h"
#include "support/effort.h"
#include "support/examine.h"
#include "support/kernels.h"
#include "support/unit.h"

static void expect(const framing_row *row, bool holds, const char *what, const char *found) {
    if (!holds) {
        fail_msg("row \"%s\": unexpected %s: %s", row->name, what, found);
    }
}

static void expect_text(const framing_row *row, const char *what, const buffer *list, size_t index,
                        const char *text) {
    bool exists = index < extent_count(list);
    extent e = exists ? extent_at(list, index) : (extent){0};
    slice found = {(const uint8_t *)row->input + e.offset, e.length};
    expect(row, exists ? text != NULL && slice_equal(found, slice_of(text)) : text == NULL, what,
           exists ? ESCAPED_BYTES(found.data, found.length) : "(none)");
}

static void expect_words(const framing_row *row, const char *what, const char *found, const char *words) {
    expect(row, strstr(found, words) != NULL, what, found);
}

static void expect_stretches(const framing_row *row, outcome *o) {
    char *reasons = (char *)o->reasons.data;
    for (size_t i = 0; i < COUNT_OF(row->bad); i++) {
        const expected_stretch *bad = &row->bad[i];
        expect_text(row, "bad stretch", &o->stretches, i, bad->text);
        if (bad->text != NULL) {
            extent e = extent_at(&o->stretches, i);
            expect(row, e.offset == bad->offset && e.line == bad->line, "place of the stretch", bad->text);
            expect_words(row, "reason", strsep(&reasons, "\n"), bad->reason);
        }
    }
}

static outcome read_plainly(const framing_row *row, bool rejects) {
    sample s = {row->options, slice_of(row->input), rejects, false};
    outcome o = {0};
    buffer complaint = {0};
    bool kept_its_promises = read_one_config(&s, plain_config(), &o, &complaint);
    expect(row, kept_its_promises, "batch", text_of(&complaint));
    return o;
}

static void check_with_rejects(const framing_row *row) {
    outcome o = read_plainly(row, true);
    const char *messages = text_of(&o.messages);
    expect(row, o.status == row->fails, "status", messages);
    for (size_t i = 0; i < COUNT_OF(row->records); i++) {
        expect_text(row, "record", &o.records, i, row->records[i]);
    }
    expect_stretches(row, &o);
    expect(row, row->header == NULL || strcmp(text_of(&o.header), row->header) == 0, "header",
           text_of(&o.header));
    expect(row, (o.warnings > 0) == (row->warns != NULL), "warnings", messages);
    expect_words(row, "warning", messages, row->warns != NULL ? row->warns : "");
    expect_words(row, "failure", messages, row->says != NULL ? row->says : "");
    outcome_free(&o);
}

static void check_without_rejects(const framing_row *row) {
    outcome o = read_plainly(row, false);
    const char *messages = text_of(&o.messages);
    if (row->fails_later != NULL) {
        expect(row, o.status == RECUT_BAD_RECORD && o.offset >= row->bad[0].offset, "ending without rejects",
               messages);
        expect_words(row, "failure", messages, row->fails_later);
        outcome_free(&o);
        return;
    }
    bool names_limit = strcmp(row->bad[0].reason, "--max-record") == 0;
    expect(row, o.status == (names_limit ? RECUT_LIMIT : RECUT_BAD_RECORD), "status without rejects",
           messages);
    expect(row, o.offset == row->bad[0].offset && o.line == row->bad[0].line, "place of the failure",
           messages);
    expect_words(row, "failure", messages, row->bad[0].reason);
    outcome_free(&o);
}

static void check_configs(const framing_row *row, slice bytes, bool rejects, const buffer *configs) {
    sample s = {row->options, bytes, rejects, false};
    buffer complaint = {0};
    if (!examine(&s, (const void *)configs->data, configs->length / sizeof(test_config), &complaint)) {
        fail_msg("row \"%s\": %s", row->name, text_of(&complaint));
    }
}

static void add_config(buffer *configs, test_config w) {
    add_bytes(configs, &w, sizeof w);
}

static void check_every_split(const framing_row *row) {
    const kernel_list *kernels = kernels_under_test();
    buffer configs = {0};
    size_t turn = 0;
    for (size_t split = 1; split <= strlen(row->input); split += test_stride()) {
        for (size_t k = 0; k < kernels->count; k++) {
            add_config(&configs, (test_config){BY_INPUT_SET, kernels->each[k], 3, split, 0});
        }
        isa kernel = kernels->each[turn];
        turn = turn + 1 < kernels->count ? turn + 1 : 0;
        add_config(&configs, (test_config){BY_SEEKING, kernel, 1, split, 0});
        add_config(&configs, (test_config){(route)(split % BY_SEEKING), kernel, 1, GIB, split});
    }
    check_configs(row, slice_of(row->input), false, &configs);
    if (row->bad[0].text != NULL || row->fails != RECUT_OK) {
        check_configs(row, slice_of(row->input), true, &configs);
    }
    buffer_free(&configs);
}

void check_every_kernel(const framing_row *row, slice bytes, bool rejects) {
    const kernel_list *kernels = kernels_under_test();
    buffer configs = {0};
    for (size_t k = 0; k < kernels->count; k++) {
        add_config(&configs, (test_config){BY_CURSOR, kernels->each[k], 1, GIB, 0});
    }
    check_configs(row, bytes, rejects, &configs);
    buffer_free(&configs);
}

/* The row also straddles two steps of a kernel, with padding after it, since a kernel may treat its last
 * block apart. */
static void check_every_alignment(const file_kind *kind, const framing_row *row) {
    for (size_t shift = 0; shift < BLOCK; shift += test_stride()) {
        buffer bytes = {0};
        add_padding(&bytes, kind, shift);
        add_text(&bytes, row->input);
        check_every_kernel(row, buffer_slice(&bytes), false);
        bytes.length = 0;
        add_padding(&bytes, kind, STEP_BYTES - BLOCK + shift);
        add_text(&bytes, row->input);
        add_padding(&bytes, kind, 2 * BLOCK);
        check_every_kernel(row, buffer_slice(&bytes), true);
        buffer_free(&bytes);
    }
}

void check_rows(const file_kind *kind, const framing_row *rows, size_t count) {
    for (const framing_row *row = rows; row < rows + count; row++) {
        check_with_rejects(row);
        if (row->bad[0].text != NULL) {
            check_without_rejects(row);
        }
        check_every_split(row);
        check_every_alignment(kind, row);
    }
}
