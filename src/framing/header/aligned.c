#include "framing/header/aligned.h"

#include "base/ascii.h"
#include "framing/scan.h"

#include <xxhash.h>

enum { HEADING_RECORDS = 3 }; /* a rule may stand above the names too */

bool is_rule(slice line) {
    bool has_dashes = false;
    for (size_t i = 0; i < line.length; i++) {
        if (!is_one_of(line.data[i], "-=+| \t")) {
            return false;
        }
        has_dashes |= i > 0 && is_one_of(line.data[i], "-=") && line.data[i] == line.data[i - 1];
    }
    return has_dashes;
}

/* A form feed may start a page, and Ctrl-Z may end a file. */
static bool is_blank(uint8_t byte) {
    return byte <= ' ' && is_one_of(byte, " \t\f\x1A");
}

static slice without_blanks(slice line) {
    while (line.length > 0 && is_blank(line.data[0])) {
        line = slice_from(line, 1);
    }
    return without_white_space(line);
}

static uint64_t hash_of(slice line) {
    line = without_blanks(line);
    return XXH3_64bits(line.data, line.length) | 1;
}

bool is_filler_line(const framing *f, slice line) {
    const uint64_t hash = f->heading_hashes[0] != 0 ? hash_of(line) : 1;
    return hash == f->heading_hashes[0] || hash == f->heading_hashes[1] || without_blanks(line).length == 0;
}

static slice text_of(const file_head *head, span place) {
    return (slice){head->bytes.data + place.begin, place.end - place.begin};
}

static bool has_letter(slice text) {
    size_t at = 0;
    while (at < text.length && !is_letter(text.data[at]) && text.data[at] < 0x80) {
        at++;
    }
    return at < text.length;
}

static size_t after_record(const framing *f, const file_head *head, span record) {
    return record.end + framing_ending(f, slice_from(head->bytes, record.end)).length;
}

static void settle(framing *f, file_head *head, const span *records, size_t count) {
    const size_t names = count > 1 && is_rule(text_of(head, records[0]));
    size_t end = min_size(names + 1 + f->options->skip_after_header, count);
    end += end < count && is_rule(text_of(head, records[end]));
    const slice last = text_of(head, records[end - 1]);
    head->has_header = true;
    head->header = records[names];
    head->length = after_record(f, head, records[end - 1]);
    f->head_rows = f->options->skip + end;
    f->header_is_distinct = has_letter(text_of(head, head->header));
    if (f->options->skip_after_header > 0) {
        head->dropped = head->length - after_record(f, head, head->header);
        f->moved_start = head->length;
    }
    if (end > names + 1 && is_rule(last)) {
        f->heading_hashes[0] = hash_of(text_of(head, head->header));
        f->heading_hashes[1] = hash_of(last);
    }
}

static recut_status find_heading(framing *f, file_head *head, scan *s, recut_error *err) {
    const size_t wanted = HEADING_RECORDS + f->options->skip_after_header;
    for (size_t before = SIZE_MAX;
         findings_records(s->found) < wanted && !s->halted && s->at < s->length && s->at != before;) {
        before = s->at;
        s->stop = s->at + 1;
        TRY(f->type->scan(f, s, err));
    }
    const size_t count = findings_records(s->found);
    if (count == 0 && (s->halted || s->at > f->max_lookahead)) {
        head->outcome = HEAD_BAD;
        head->bad = s->halted ? findings_bad(s->found, 0) : bad_too_long(f, 0);
        head->bad.code = head->bad.code == RECUT_BAD_RECORD ? RECUT_USAGE : head->bad.code;
    } else if (count >= wanted || s->halted || s->final || s->at > f->max_lookahead) {
        head->outcome = HEAD_SETTLED;
        if (count > 0) {
            settle(f, head, (const span *)(const void *)s->found->spans.data, count);
        }
    }
    return RECUT_OK;
}

recut_status aligned_header_read(framing *f, file_head *head, recut_error *err) {
    findings found = {0};
    scan s = {.bytes = head->bytes.data,
              .length = head->bytes.length,
              .final = head->final,
              .speculative = true,
              .found = &found};
    recut_status status = find_heading(f, head, &s, err);
    findings_free(&found);
    return status;
}
