#include "source/utf8_check.h"

#include "base/os.h"
#include "base/utf8.h"
#include "source/transcode.h"

#include <stdlib.h>

enum { LONGEST_CHARACTER = 4 };

typedef struct {
    stream stream;
    stream *under;
    const char *encoding, *name;
    uint64_t position; /* of read */
} utf8_check;

static recut_status checked_read_at(stream *s, uint64_t offset, uint8_t *bytes, size_t length,
                                    recut_error *err) {
    stream *under = ((utf8_check *)s)->under;
    return under->read_at(under, offset, bytes, length, err);
}

/* The bytes from OFFSET that one character can take. */
static recut_status read_character(stream *s, uint64_t offset, uint8_t *bytes, slice *read,
                                   recut_error *err) {
    *read = (slice){bytes, min_size(LONGEST_CHARACTER, s->size - offset)};
    return checked_read_at(s, offset, bytes, read->length, err);
}

/* How many bytes from OFFSET belong to a character that starts before it. */
static recut_status measure_overhang(stream *s, uint64_t offset, size_t *overhang, recut_error *err) {
    for (size_t back = 1; back < LONGEST_CHARACTER && back <= offset; back++) {
        uint8_t bytes[LONGEST_CHARACTER];
        slice read;
        TRY(read_character(s, offset - back, bytes, &read, err));
        if (!utf8_is_continuation(bytes[0])) {
            *overhang = max_size(utf8_character_length(bytes, read.length), back) - back;
            break;
        }
    }
    return RECUT_OK;
}

static recut_status check_text(stream *s, uint64_t offset, const uint8_t *bytes, size_t *length,
                               recut_error *err) {
    const utf8_check *u = (utf8_check *)s;
    size_t all = *length;
    size_t overhang = 0;
    *length = 0;
    TRY(all > 0 && utf8_is_continuation(bytes[0]) ? measure_overhang(s, offset, &overhang, err) : RECUT_OK);
    overhang = min_size(overhang, all);
    *length = overhang + utf8_valid_length(bytes + overhang, all - overhang);
    if (*length == all) {
        return RECUT_OK;
    }
    uint8_t character[LONGEST_CHARACTER];
    slice read;
    uint64_t at = offset + *length;
    TRY(read_character(s, at, character, &read, err));
    size_t needed = utf8_character_length(character, read.length);
    if (needed == 0 || needed > read.length) {
        return transcode_fail(u->name, u->encoding, at, at, read, needed > 0, err);
    }
    *length = all;
    return RECUT_OK;
}

static recut_status checked_read(stream *s, uint8_t *bytes, size_t capacity, size_t *got, recut_error *err) {
    utf8_check *u = (utf8_check *)s;
    size_t length = min_size(capacity, s->size - u->position);
    *got = 0;
    TRY(checked_read_at(s, u->position, bytes, length, err));
    recut_status status = check_text(s, u->position, bytes, &length, err);
    u->position += *got = length;
    return length > 0 ? RECUT_OK : status;
}

static bool checked_has_grown(stream *s) {
    stream *under = ((utf8_check *)s)->under;
    return under->has_grown != NULL && under->has_grown(under);
}

static bool checked_was_overwritten(stream *s) {
    stream *under = ((utf8_check *)s)->under;
    return under->was_overwritten != NULL && under->was_overwritten(under);
}

static recut_status checked_open_again(stream *s, const cancel_token *stopping, stream **opened,
                                       recut_error *err) {
    stream *under = ((utf8_check *)s)->under;
    return under->open_again(under, stopping, opened, err);
}

static void checked_close(stream *s) {
    stream_close(((utf8_check *)s)->under);
    free(s);
}

recut_status utf8_check_push(stream **s, const char *encoding, const char *name, recut_error *err) {
    utf8_check *u = os_malloc(sizeof *u);
    if (u == NULL) {
        return FAIL_MEMORY(err);
    }
    *u = (utf8_check){.stream = {.read = checked_read,
                                 .read_at = checked_read_at,
                                 .size = (*s)->size,
                                 .has_grown = checked_has_grown,
                                 .was_overwritten = checked_was_overwritten,
                                 .check_text = check_text,
                                 .open_again = (*s)->open_again != NULL ? checked_open_again : NULL,
                                 .close = checked_close},
                      .under = *s,
                      .encoding = encoding,
                      .name = name};
    *s = &u->stream;
    return RECUT_OK;
}
