/* A loose reading of JSON that may be damaged: tokens, brackets and values, with no check of what is in them.
 * It takes valid JSON as the grammar does, and stops where the structure can no longer be trusted. */
#ifndef RECUT_FRAMING_JSON_LOOSE_H
#define RECUT_FRAMING_JSON_LOOSE_H

#include "framing/json/grammar.h"
#include "framing/scan.h"

typedef struct {
    view v;
    size_t max_record;
    size_t furthest; /* after the last byte that was looked at */
} loose_text;

static inline loose_text loose_text_of(const framing *f, const scan *s, size_t begin, size_t reach) {
    return (loose_text){scan_view(s, begin, reach), f->max_record, begin};
}

/* Whether all that was read would be the same in any longer window. If not, nothing may be concluded. */
static inline bool loose_is_settled(const loose_text *text) {
    return text->furthest <= text->v.bytes.length || text->v.limited || text->v.final;
}

/* The kind of a bracket, comma or colon is that byte. */
enum {
    TOKEN_END, /* of the view */
    TOKEN_STRING,
    TOKEN_SCALAR,     /* a number or word that JSON has */
    TOKEN_JUNK,       /* any other word */
    TOKEN_HALF_QUOTE, /* a string that lacks one of its quotes */
    TOKEN_TANGLE      /* a string that may have swallowed brackets */
};

#define NOT_FIRST_ON_LINE SIZE_MAX

typedef struct {
    size_t begin, end;
    size_t indent; /* or NOT_FIRST_ON_LINE */
    uint8_t kind;
    uint8_t previous; /* the kind of the token before */
} loose_token;

static inline bool loose_is_scalar(loose_token t) {
    return t.kind >= TOKEN_STRING && t.kind <= TOKEN_JUNK;
}

/* The token at AT, where one is taken to start; with IN_STRING, the rest of a string. */
loose_token loose_first(loose_text *text, size_t at, bool in_string);

/* Passes over white space and comments. */
loose_token loose_next(loose_text *text, loose_token after);

/* After the comment that starts at AT, or AT if none does. # starts one only as the first thing on a line. */
size_t loose_comment_end(loose_text *text, size_t at, bool first_on_line);

/* Whether only blanks stand between AT and a line end. It looks no further. */
bool loose_ends_line(loose_text *text, size_t at);

static inline bool loose_is_key(loose_text *text, loose_token t) {
    return t.kind == TOKEN_STRING && loose_next(text, t).kind == ':';
}

/* Whether T starts a valid string, after which another top-level value could start. Such a string is the one
 * valid thing that the loose reading gets wrong, since no punctuation follows it. */
bool loose_is_top_level_string(loose_text *text, loose_token t);

/* Whether T, a key, is also the first one of the object at OBJECT. */
bool loose_is_first_key_of(loose_text *text, loose_token t, size_t object);

/* Each of these moves *T to the last token that it takes and returns true, or to the token at which the
 * structure breaks. That is made an end if it lies more than REACH or max_record bytes on. */

/* Follows brackets from *T until those of OPEN, and any that *T opens, are closed. */
bool loose_close(loose_text *text, loose_token *t, json_nesting open, size_t reach);
bool loose_value(loose_text *text, loose_token *t);

#endif
