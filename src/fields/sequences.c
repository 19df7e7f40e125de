/* The fields of FASTQ and FASTA entries. */
#include "base/escape.h"
#include "fields/syntax.h"

enum { ID, DESCRIPTION, SEQUENCE, QUALITY };

static const char *const names[] = {"id", "description", "sequence", "quality"};

static field root_of(slice record) {
    return (field){record, FIELD_TEXT, false};
}

static size_t find_line_end(slice entry, size_t at) {
    const uint8_t *lf = memchr(entry.data + at, '\n', entry.length - at);
    size_t end = lf != NULL ? (size_t)(lf - entry.data) : entry.length;
    const uint8_t *cr = memchr(entry.data + at, '\r', end - at);
    return cr != NULL ? (size_t)(cr - entry.data) : end;
}

static size_t skip_line_ends(slice entry, size_t at) {
    while (at < entry.length && is_line_end(entry.data[at])) {
        at++;
    }
    return at;
}

/* The lines after the one that ends at AT, up to any that starts with STOP, or else to the end. */
static field take_lines(child_walk *walk, int stop) {
    slice entry = walk->parent.raw;
    size_t begin = skip_line_ends(entry, walk->at);
    size_t lines = 0;
    size_t end = begin;
    for (walk->at = begin; walk->at < entry.length && entry.data[walk->at] != stop; lines++) {
        end = find_line_end(entry, walk->at);
        walk->at = skip_line_ends(entry, end);
    }
    walk->at = find_line_end(entry, walk->at);
    return (field){{entry.data + begin, end - begin}, FIELD_TEXT, lines > 1};
}

static field take_part_of_title(child_walk *walk, bool is_id) {
    slice entry = walk->parent.raw;
    /* Past the first byte, or the space after the id. */
    size_t begin = walk->at + (walk->at < entry.length && !is_line_end(entry.data[walk->at]));
    size_t end = find_line_end(entry, begin);
    for (walk->at = is_id ? begin : end;
         walk->at < end && entry.data[walk->at] != ' ' && entry.data[walk->at] != '\t';) {
        walk->at++;
    }
    return (field){{entry.data + begin, walk->at - begin}, FIELD_TEXT, false};
}

static bool next_child(child_walk *walk, child_field *child, size_t last) {
    enum { NO_BYTE = -1 };
    size_t which = walk->state++;
    if (which > last) {
        return false;
    }
    *child = (child_field){.name = {slice_of(names[which]), FIELD_TEXT, false},
                           .value = which < SEQUENCE ? take_part_of_title(walk, which == ID)
                                                     : take_lines(walk, which < last ? '+' : NO_BYTE)};
    child->value.raw = without_white_space(child->value.raw);
    return true;
}

static recut_status unwrap(const framing *f, field encoded, buffer *scratch, recut_error *err) {
    (void)f;
    for (size_t at = 0, end = 0; at < encoded.raw.length; at = skip_line_ends(encoded.raw, end)) {
        end = find_line_end(encoded.raw, at);
        const slice line = without_white_space((slice){encoded.raw.data + at, end - at});
        TRY(buffer_append(scratch, line.data, line.length, err));
    }
    return RECUT_OK;
}

static recut_status parse_name(const field_syntax *syntax, size_t last, const char *key, field_path *path,
                               recut_error *err) {
    for (size_t i = 0; i <= last; i++) {
        if (strcmp(key, names[i]) == 0) {
            path_step step = {.name = slice_of(names[i]), .index = PATH_NO_INDEX};
            return ARRAY_APPEND(path->steps, &step, err);
        }
    }
    return FAIL(err, RECUT_USAGE, "these records have no field '%s'\n  %s", ESCAPED(key), syntax->key_advice);
}

static bool next_of_fastq(child_walk *walk, child_field *child) {
    return next_child(walk, child, QUALITY);
}

static bool next_of_fasta(child_walk *walk, child_field *child) {
    return next_child(walk, child, SEQUENCE);
}

static recut_status parse_for_fastq(const char *key, field_path *path, recut_error *err) {
    return parse_name(&syntax_fastq, QUALITY, key, path, err);
}

static recut_status parse_for_fasta(const char *key, field_path *path, recut_error *err) {
    return parse_name(&syntax_fasta, SEQUENCE, key, path, err);
}

const field_syntax syntax_fastq = {.root = root_of,
                                   .next_child = next_of_fastq,
                                   .decode = unwrap,
                                   .parse_path = parse_for_fastq,
                                   .key_advice = "for FASTQ, use id, description, sequence or quality"};

const field_syntax syntax_fasta = {.root = root_of,
                                   .next_child = next_of_fasta,
                                   .decode = unwrap,
                                   .parse_path = parse_for_fasta,
                                   .key_advice = "for FASTA, use id, description or sequence"};
