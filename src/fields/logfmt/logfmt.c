/* A record of key=value pairs, as a tree of one level. The words outside its pairs are its #text. */
#include "base/diagnostic.h"
#include "base/escape.h"
#include "fields/logfmt/pairs_kernel.h"
#include "fields/logfmt/text.h"

#include <stdlib.h>

static field root_of(slice record) {
    return (field){record, FIELD_TEXT, false};
}

static bool next_child(child_walk *walk, child_field *child) {
    return next_logfmt_child[walk->framing->isa](walk, child);
}

static bool shred(const framing *f, shredder *s, slice record) {
    return shred_logfmt[f->isa](f, s, record);
}

static recut_status decode(const framing *f, field encoded, buffer *scratch, recut_error *err) {
    TRY(buffer_reserve(scratch, encoded.raw.length, err));
    scratch->length = logfmt_decode(f->isa, encoded.raw, scratch->data);
    return RECUT_OK;
}

static recut_status check(const framing *f, slice record, buffer *scratch, recut_error *err) {
    enum { MOST_SHOWN = 40 };
    (void)scratch;
    if (has_plain_quotes[f->isa](record)) {
        return RECUT_OK;
    }
    logfmt_line line = LINE_IS_NEW;
    logfmt_token t = {.kind = TOKEN_WORD};
    while (t.kind != TOKEN_NONE && t.kind <= TOKEN_PAIR) {
        t = next_logfmt_token[f->isa](record, t.end, &line);
    }
    if (t.kind == TOKEN_NONE) {
        return RECUT_OK;
    }
    const escaped_text key = escaped_excerpt(t.key.data, t.key.length, MOST_SHOWN);
    return t.kind == TOKEN_CLOSED_EARLY ? FAIL_AS(err, LOGFMT_CLOSED_EARLY, NULL, key.text)
           : f->is_single_line          ? FAIL_AS(err, LOGFMT_UNCLOSED_IN_LINE, NULL, key.text)
                                        : FAIL_AS(err, LOGFMT_UNCLOSED, NULL, key.text);
}

/* A key is a name, whatever that holds, and then perhaps [*] or a place such as [1]. */
static recut_status parse_name(const char *key, field_path *path, recut_error *err) {
    enum { MOST_DIGITS = 9 };
    TRY(buffer_printf(&path->names, err, "%s", key));
    path_step step = {.name = buffer_slice(&path->names), .index = PATH_NO_INDEX, .end = strlen(key)};
    const char *bracket = strrchr(key, '[');
    if (bracket != NULL && bracket > key) {
        const size_t digits = strspn(bracket + 1, "0123456789");
        const bool is_place = digits <= MOST_DIGITS && strcmp(bracket + 1 + digits, "]") == 0;
        step.place = is_place ? (uint32_t)strtoul(bracket + 1, NULL, 10) : 0;
        step.takes_all = strcmp(bracket, "[*]") == 0;
        step.name.length = step.place > 0 || step.takes_all ? (size_t)(bracket - key) : step.name.length;
    }
    return ARRAY_APPEND(path->steps, &step, err);
}

const field_syntax syntax_logfmt = {
    .check = check,
    .decode = decode,
    .root = root_of,
    .next_child = next_child,
    .shred = shred,
    .parse_path = parse_name,
    .key_advice = "for logfmt, use the key of a pair, such as level; or #text for the words outside pairs",
    .names_repeat = true,
    .is_flat = true};
