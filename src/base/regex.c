#include "base/regex.h"

#include "base/escape.h"
#include "base/os.h"
#include "base/utf8.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdlib.h>

struct regex {
    pcre2_code *code;
    bool jitted;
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
    bool beyond_ascii = false;
    for (size_t i = 0; i < pattern.length; i++) {
        beyond_ascii |= pattern.data[i] >= 0x80;
    }
    return (beyond_ascii && utf8_is_valid(pattern.data, pattern.length)) ||
           (pattern.length >= 6 && memcmp(pattern.data, "(*UTF)", 6) == 0);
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

recut_status regex_compile(slice pattern, unsigned flags, regex **compiled, recut_error *err) {
    *compiled = NULL;
    uint32_t options = (flags & REGEX_CASELESS) != 0 ? PCRE2_CASELESS : 0;
    bool characters = wants_characters(pattern);
    options |= characters ? PCRE2_UTF | PCRE2_MATCH_INVALID_UTF : 0;
    if ((flags & REGEX_LITERAL) != 0) {
        options |= PCRE2_LITERAL;
    } else {
        /* The JIT's direct entry does not validate subjects, so UTF mode must not come in unannounced. */
        options |=
            (characters ? 0 : PCRE2_NEVER_UTF) | ((flags & REGEX_EACH_LINE) != 0 ? PCRE2_MULTILINE : 0);
    }
    regex *r = os_calloc(1, sizeof *r);
    pcre2_compile_context *context = pcre2_compile_context_create(NULL);
    int code = PCRE2_ERROR_HEAP_FAILED;
    PCRE2_SIZE at = 0;
    if (r != NULL && context != NULL) {
        pcre2_set_newline(context, PCRE2_NEWLINE_ANYCRLF);
        /* Or \R would match the byte 85, which is part of many UTF-8 characters. */
        pcre2_set_bsr(context, PCRE2_BSR_ANYCRLF);
        r->code = pcre2_compile(pattern.data, pattern.length, options, &code, &at, context);
    }
    pcre2_compile_context_free(context);
    if (r == NULL || r->code == NULL) {
        free(r);
        PCRE2_UCHAR reason[256];
        pcre2_get_error_message(code, reason, sizeof reason);
        return code == PCRE2_ERROR_HEAP_FAILED
                   ? FAIL_MEMORY(err)
                   : FAIL(err, RECUT_USAGE, "the pattern '%s' is wrong at offset %zu: %s",
                          ESCAPED_BYTES(pattern.data, pattern.length), at, (const char *)reason);
    }
    /* Compiling also succeeds, with no code, for a pattern that starts with (*NO_JIT). */
    size_t jit_size = 0;
    r->jitted = !(characters && misleads_the_jit(pattern)) &&
                pcre2_jit_compile(r->code, PCRE2_JIT_COMPLETE) == 0 &&
                pcre2_pattern_info(r->code, PCRE2_INFO_JITSIZE, &jit_size) == 0 && jit_size > 0;
    r->kept_groups = pattern_fact(r->code, PCRE2_INFO_NAMECOUNT) > 0 ? (uint32_t)regex_group_count(r) : 1;
    *compiled = r;
    return RECUT_OK;
}

void regex_free(regex *r) {
    if (r != NULL) {
        pcre2_code_free(r->code);
        free(r);
    }
}

void regex_first_bytes(const regex *r, bool possible[256]) {
    bool anchored =
        (pattern_fact(r->code, PCRE2_INFO_ALLOPTIONS) & (PCRE2_ANCHORED | PCRE2_UTF)) == PCRE2_ANCHORED;
    bool fixed = pattern_fact(r->code, PCRE2_INFO_FIRSTCODETYPE) == 1;
    uint32_t first = pattern_fact(r->code, PCRE2_INFO_FIRSTCODEUNIT);
    const uint8_t *bitmap = NULL;
    pcre2_pattern_info(r->code, PCRE2_INFO_FIRSTBITMAP, &bitmap);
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

recut_status regex_search(const regex *r, slice subject, regex_match **match, recut_error *err) {
    if (*match == NULL || (*match)->room < r->kept_groups) {
        regex_match_free(*match);
        if ((*match = match_new(r->kept_groups)) == NULL) {
            return FAIL_MEMORY(err);
        }
    }
    pcre2_match_data *data = (*match)->data;
    int result = r->jitted ? pcre2_jit_match(r->code, subject.data, subject.length, 0, 0, data, NULL)
                           : PCRE2_ERROR_JIT_STACKLIMIT;
    if (result == PCRE2_ERROR_JIT_STACKLIMIT) {
        result = pcre2_match(r->code, subject.data, subject.length, 0, PCRE2_NO_JIT, data, NULL);
    }
    if (result >= 0 || result == PCRE2_ERROR_NOMATCH) {
        return result >= 0 ? RECUT_OK : RECUT_END;
    }
    if (result == PCRE2_ERROR_NOMEMORY) {
        return FAIL_MEMORY(err);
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
    return pattern_fact(r->code, PCRE2_INFO_CAPTURECOUNT);
}

/* Each entry of the table is a group's number, in two bytes with the higher first, and then its name. */
const char *regex_group_name(const regex *r, size_t number) {
    const uint8_t *entry = NULL;
    pcre2_pattern_info(r->code, PCRE2_INFO_NAMETABLE, &entry);
    for (uint32_t left = pattern_fact(r->code, PCRE2_INFO_NAMECOUNT); left > 0; left--) {
        if (entry[0] * 256U + entry[1] == number) {
            return (const char *)entry + 2;
        }
        entry += pattern_fact(r->code, PCRE2_INFO_NAMEENTRYSIZE);
    }
    return NULL;
}

void regex_match_free(regex_match *match) {
    if (match != NULL) {
        pcre2_match_data_free(match->data);
        free(match);
    }
}
