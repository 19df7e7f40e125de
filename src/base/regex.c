#include "base/regex.h"

#include "base/escape.h"
#include "base/os.h"
#include "base/utf8.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdlib.h>

/* A match keeps the memory that backtracking took, and a reading has many matches. So each keeps little, and
 * a search that needs more borrows it for a while. */
enum { KEPT_HEAP_KIB = 256, BORROWED_MIB = 64 };

typedef struct {
    pcre2_code *code;
    bool jitted;
} program;

struct regex {
    program usual;
    program for_utf8;   /* takes over for subjects that are valid UTF-8; its code is NULL if none does */
    bool has_byte_form; /* USUAL compares bytes */
    pcre2_match_context *modest;
    uint32_t kept_groups; /* those whose bounds a match must keep */
};

struct regex_match {
    pcre2_match_data *data;
    uint32_t room; /* in groups */
};

static uint32_t pattern_fact(const pcre2_code *code, uint32_t what) {
    uint32_t fact = 0;
    pcre2_pattern_info(code, what, &fact);
    return fact;
}

static bool wants_characters(slice pattern) {
    return (!utf8_is_ascii(pattern.data, pattern.length) && utf8_is_valid(pattern.data, pattern.length)) ||
           starts_with(pattern, slice_of("(*UTF)"));
}

static bool has_at(slice text, size_t at, const char *word) {
    return starts_with(slice_from(text, at), slice_of(word));
}

/* Just after the next WORD from AT on, or the end of TEXT. */
static size_t after_next(slice text, size_t at, const char *word) {
    const uint8_t *found = memmem(text.data + at, text.length - at, word, strlen(word));
    return found != NULL ? (size_t)(found - text.data) + strlen(word) : text.length;
}

/* AT is at the letter of \x{...} or \o{...}. */
static bool numbers_beyond_ascii(slice pattern, size_t at) {
    char digits[32] = "";
    size_t length = after_next(pattern, at, "}") - at - strlen("x{");
    memcpy(digits, pattern.data + at + strlen("x{"), min_size(length, sizeof digits - 1));
    return strtoul(digits, NULL, pattern.data[at] == 'x' ? 16 : 8) >= 0x80;
}

/* AT is just after a backslash. As bytes, \h and \v would match the A0 and 85 within many characters. */
static bool is_unicode_escape(slice pattern, size_t at) {
    if (has_at(pattern, at, "x{") || has_at(pattern, at, "o{")) {
        return numbers_beyond_ascii(pattern, at);
    }
    return has_at(pattern, at, "N{U+") ||
           (pattern.data[at] != '\0' && strchr("pPXhHvV", pattern.data[at]) != NULL);
}

static bool is_unicode_verb(slice pattern, size_t at) {
    static const char *const verbs[] = {
        "(*UTF)", "(*UCP)", "(*sr:", "(*asr:", "(*script_run:", "(*atomic_script_run:"};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(verbs); i++) {
        found |= has_at(pattern, at, verbs[i]);
    }
    return found;
}

/* Whether the pattern speaks of characters beyond ASCII without holding any. */
static bool has_unicode_syntax(slice pattern) {
    for (size_t at = 0; at + 1 < pattern.length;) {
        if (has_at(pattern, at, "\\Q")) {
            at = after_next(pattern, at, "\\E");
        } else if (pattern.data[at] == '\\' ? is_unicode_escape(pattern, at + 1)
                                            : is_unicode_verb(pattern, at)) {
            return true;
        } else {
            at += pattern.data[at] == '\\' ? 2 : 1;
        }
    }
    return false;
}

/* Where invalid UTF-8 is allowed, the JIT of PCRE2 up to 10.42 never lets \D, \S or \W match beyond ASCII. */
static bool misleads_the_jit(slice pattern) {
    for (size_t i = 1; i < pattern.length; i++) {
        uint8_t letter = pattern.data[i];
        if (pattern.data[i - 1] == '\\' && (letter == 'D' || letter == 'S' || letter == 'W')) {
            return true;
        }
    }
    return false;
}

static recut_status compile(slice pattern, uint32_t options, program *p, recut_error *err) {
    pcre2_compile_context *context = pcre2_compile_context_create(NULL);
    if (context == NULL) {
        return FAIL_MEMORY(err);
    }
    int code = 0;
    PCRE2_SIZE at = 0;
    pcre2_set_newline(context, PCRE2_NEWLINE_ANYCRLF);
    /* Or \R would match the byte 85, which is part of many UTF-8 characters. */
    pcre2_set_bsr(context, PCRE2_BSR_ANYCRLF);
    p->code = pcre2_compile(pattern.data, pattern.length, options, &code, &at, context);
    pcre2_compile_context_free(context);
    if (p->code == NULL) {
        PCRE2_UCHAR reason[256];
        pcre2_get_error_message(code, reason, sizeof reason);
        return code == PCRE2_ERROR_HEAP_FAILED
                   ? FAIL_MEMORY(err)
                   : FAIL(err, RECUT_USAGE, "the pattern '%s' is wrong at offset %zu: %s",
                          ESCAPED_BYTES(pattern.data, pattern.length), at, (const char *)reason);
    }
    /* Compiling also succeeds, with no code, for a pattern that starts with (*NO_JIT). */
    size_t jit_size = 0;
    p->jitted = !((options & PCRE2_MATCH_INVALID_UTF) != 0 && misleads_the_jit(pattern)) &&
                pcre2_jit_compile(p->code, PCRE2_JIT_COMPLETE) == 0 &&
                pcre2_pattern_info(p->code, PCRE2_INFO_JITSIZE, &jit_size) == 0 && jit_size > 0;
    return RECUT_OK;
}

static recut_status compile_programs(slice pattern, unsigned flags, regex *r, recut_error *err) {
    const uint32_t as_characters = PCRE2_UTF | PCRE2_MATCH_INVALID_UTF;
    uint32_t options = (flags & REGEX_CASELESS) != 0 ? PCRE2_CASELESS : 0;
    if ((flags & REGEX_LITERAL) != 0) {
        return compile(pattern, options | PCRE2_LITERAL | (wants_characters(pattern) ? as_characters : 0),
                       &r->usual, err);
    }
    options |= (flags & REGEX_EACH_LINE) != 0 ? PCRE2_MULTILINE : 0;
    /* Else \w+ would take only the M of a name whose second letter has an umlaut. */
    uint32_t classes = (flags & REGEX_CHARACTERS) != 0 ? PCRE2_UCP : 0;
    if (wants_characters(pattern)) {
        return compile(pattern, options | classes | as_characters, &r->usual, err);
    }
    /* The JIT's direct entry does not validate subjects, so UTF mode must not come in unannounced. */
    recut_status as_bytes = compile(pattern, options | PCRE2_NEVER_UTF, &r->usual, err);
    if (as_bytes == RECUT_NO_MEMORY || !((flags & REGEX_CHARACTERS) != 0 || has_unicode_syntax(pattern)) ||
        !utf8_is_valid(pattern.data, pattern.length)) {
        return as_bytes;
    }
    /* One such as \x{4e00} has no meaning as bytes. */
    r->has_byte_form = as_bytes == RECUT_OK;
    if (!r->has_byte_form) {
        TRY(compile(pattern, options | classes | as_characters, &r->usual, err));
    }
    return compile(pattern, options | classes | PCRE2_UTF, &r->for_utf8, err);
}

recut_status regex_compile(slice pattern, unsigned flags, regex **compiled, recut_error *err) {
    *compiled = NULL;
    regex *r = os_calloc(1, sizeof *r);
    if (r == NULL || (r->modest = pcre2_match_context_create(NULL)) == NULL) {
        free(r);
        return FAIL_MEMORY(err);
    }
    recut_status status = compile_programs(pattern, flags, r, err);
    if (status != RECUT_OK) {
        regex_free(r);
        return status;
    }
    pcre2_set_heap_limit(r->modest, KEPT_HEAP_KIB);
    r->kept_groups =
        pattern_fact(r->usual.code, PCRE2_INFO_NAMECOUNT) > 0 ? (uint32_t)regex_group_count(r) : 1;
    *compiled = r;
    return RECUT_OK;
}

void regex_free(regex *r) {
    if (r != NULL) {
        pcre2_code_free(r->usual.code);
        pcre2_code_free(r->for_utf8.code);
        pcre2_match_context_free(r->modest);
        free(r);
    }
}

bool regex_follows_the_text(const regex *r) {
    return r->for_utf8.code != NULL;
}

bool regex_reads_characters(const regex *r) {
    uint32_t options = 0;
    pcre2_pattern_info(r->usual.code, PCRE2_INFO_ALLOPTIONS, &options);
    return (options & PCRE2_UTF) != 0 || regex_follows_the_text(r);
}

void regex_first_bytes(const regex *r, bool possible[256]) {
    bool anchored = !regex_follows_the_text(r) && (pattern_fact(r->usual.code, PCRE2_INFO_ALLOPTIONS) &
                                                   (PCRE2_ANCHORED | PCRE2_UTF)) == PCRE2_ANCHORED;
    bool fixed = pattern_fact(r->usual.code, PCRE2_INFO_FIRSTCODETYPE) == 1;
    uint32_t first = pattern_fact(r->usual.code, PCRE2_INFO_FIRSTCODEUNIT);
    const uint8_t *bitmap = NULL;
    pcre2_pattern_info(r->usual.code, PCRE2_INFO_FIRSTBITMAP, &bitmap);
    for (unsigned byte = 0; byte < 256; byte++) {
        /* PCRE2 does not say whether a fixed first unit is caseless, so both cases pass. */
        possible[byte] = !anchored || (fixed ? (byte | 0x20) == (first | 0x20)
                                             : bitmap == NULL || (bitmap[byte / 8] >> (byte % 8) & 1) != 0);
    }
}

static regex_match *match_new(uint32_t groups) {
    regex_match *match = os_malloc(sizeof *match);
    if (match != NULL && (match->data = pcre2_match_data_create(groups + 1, NULL)) == NULL) {
        free(match);
        return NULL;
    }
    if (match != NULL) {
        match->room = groups;
    }
    return match;
}

static int run(const program *p, slice subject, pcre2_match_data *data, pcre2_match_context *context) {
    return p->jitted ? pcre2_jit_match(p->code, subject.data, subject.length, 0, 0, data, context)
                     : pcre2_match(p->code, subject.data, subject.length, 0, PCRE2_NO_JIT, data, context);
}

static bool is_short_of_room(int result) {
    return result == PCRE2_ERROR_JIT_STACKLIMIT || result == PCRE2_ERROR_HEAPLIMIT;
}

/* Only the bounds of the groups are left in KEPT. */
static int run_with_more_room(const program *p, slice subject, pcre2_match_data *kept) {
    uint32_t pairs = pcre2_get_ovector_count(kept);
    pcre2_match_data *data = pcre2_match_data_create(pairs, NULL);
    pcre2_match_context *context = pcre2_match_context_create(NULL);
    pcre2_jit_stack *stack = p->jitted ? pcre2_jit_stack_create(MIB, BORROWED_MIB * MIB, NULL) : NULL;
    int result = PCRE2_ERROR_NOMEMORY;
    if (data != NULL && context != NULL && (stack != NULL || !p->jitted)) {
        pcre2_set_heap_limit(context, BORROWED_MIB * KIB);
        pcre2_jit_stack_assign(context, NULL, stack);
        result = run(p, subject, data, context);
    }
    if (result >= 0) {
        memcpy(pcre2_get_ovector_pointer(kept), pcre2_get_ovector_pointer(data),
               2 * sizeof(PCRE2_SIZE) * pairs);
    }
    pcre2_jit_stack_free(stack);
    pcre2_match_context_free(context);
    pcre2_match_data_free(data);
    return result;
}

/* ASCII reads alike as bytes, whose classes are quicker. */
static const program *program_for(const regex *r, slice subject) {
    if (r->for_utf8.code == NULL || (r->has_byte_form && utf8_is_ascii(subject.data, subject.length))) {
        return &r->usual;
    }
    return utf8_is_valid(subject.data, subject.length) ? &r->for_utf8 : &r->usual;
}

recut_status regex_search(const regex *r, slice subject, regex_match **match, recut_error *err) {
    if (*match == NULL || (*match)->room < r->kept_groups) {
        regex_match_free(*match);
        if ((*match = match_new(r->kept_groups)) == NULL) {
            return FAIL_MEMORY(err);
        }
    }
    const program *p = program_for(r, subject);
    int result = run(p, subject, (*match)->data, r->modest);
    if (is_short_of_room(result)) {
        result = run_with_more_room(p, subject, (*match)->data);
    }
    if (result >= 0 || result == PCRE2_ERROR_NOMATCH) {
        return result >= 0 ? RECUT_OK : RECUT_END;
    }
    if (result == PCRE2_ERROR_NOMEMORY) {
        return FAIL_MEMORY(err);
    }
    if (is_short_of_room(result)) {
        return FAIL(err, RECUT_LIMIT,
                    "PCRE2 gave up (it would need over %dM to backtrack); repeat a class, as in [ab]*, not a "
                    "group, as in (a|b)*",
                    BORROWED_MIB);
    }
    PCRE2_UCHAR reason[256];
    pcre2_get_error_message(result, reason, sizeof reason);
    return FAIL(err, RECUT_LIMIT, "PCRE2 gave up (%s); write a pattern that backtracks less",
                (const char *)reason);
}

slice regex_group(const regex_match *match, size_t number, slice subject) {
    const PCRE2_SIZE *bounds = pcre2_get_ovector_pointer(match->data) + 2 * number;
    bool took_part = bounds[0] != PCRE2_UNSET && bounds[1] >= bounds[0];
    return took_part ? (slice){subject.data + bounds[0], bounds[1] - bounds[0]} : (slice){0};
}

slice regex_capture(const regex *r, const regex_match *match, slice subject) {
    slice group = regex_group(match, regex_group_count(r) > 0, subject);
    return group.data != NULL ? group : (slice){subject.data, 0};
}

size_t regex_group_count(const regex *r) {
    return pattern_fact(r->usual.code, PCRE2_INFO_CAPTURECOUNT);
}

/* Each entry of the table is a group's number, in two bytes with the higher first, and then its name. */
const char *regex_group_name(const regex *r, size_t number) {
    const uint8_t *entry = NULL;
    pcre2_pattern_info(r->usual.code, PCRE2_INFO_NAMETABLE, &entry);
    for (uint32_t left = pattern_fact(r->usual.code, PCRE2_INFO_NAMECOUNT); left > 0; left--) {
        if (entry[0] * 256U + entry[1] == number) {
            return (const char *)entry + 2;
        }
        entry += pattern_fact(r->usual.code, PCRE2_INFO_NAMEENTRYSIZE);
    }
    return NULL;
}

void regex_match_free(regex_match *match) {
    if (match != NULL) {
        pcre2_match_data_free(match->data);
        free(match);
    }
}
