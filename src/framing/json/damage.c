#include "framing/json/damage.h"

#include "framing/json/grammar.h"

/* After the closing quote, or at the line end or the end of the bytes. */
static size_t pass_loose_string(slice bytes, size_t at) {
    for (; at < bytes.length && !is_line_end(bytes.data[at]); at++) {
        if (bytes.data[at] == '"') {
            return at + 1;
        }
        at += bytes.data[at] == '\\' && at + 1 < bytes.length && !is_line_end(bytes.data[at + 1]);
    }
    return at;
}

/* Follows brackets until they close, or show that they will not: a line opens with one where no value can
 * stand. Sets *AT to where it stopped. */
static bool close_loosely(slice bytes, size_t *at) {
    uint8_t openers[MOST_NESTING];
    size_t depth = 0;
    openers[depth++] = bytes.data[(*at)++];
    bool value_due = openers[0] == '[';
    bool starts_line = false;
    while (*at < bytes.length) {
        uint8_t byte = bytes.data[(*at)++];
        if (json_is_space(byte)) {
            starts_line |= is_line_end(byte);
            continue;
        }
        if (json_is_opener(byte)) {
            if (depth == MOST_NESTING || (starts_line && !value_due)) {
                --*at;
                return false;
            }
            openers[depth++] = byte;
        } else if (json_is_closer(byte) && --depth == 0) {
            return true;
        } else if (byte == '"') {
            *at = pass_loose_string(bytes, *at);
        }
        value_due = byte == ':' || byte == '[' || (byte == ',' && openers[depth - 1] == '[');
        starts_line = false;
    }
    return false;
}

/* A value that may be a piece of a bad record. */
typedef struct {
    bool settled, closes;
    size_t end;       /* or as far as it was read */
    uint8_t follower; /* 0 for none */
} loose_value;

static loose_value read_loosely(const framing *f, const scan *s, size_t begin) {
    view v = scan_view(s, begin, f->max_record + 1);
    loose_value value = {.closes = true, .end = begin};
    if (json_is_opener(s->bytes[begin])) {
        value.closes = close_loosely(v.bytes, &value.end);
    } else if (s->bytes[begin] == '"') {
        value.end = pass_loose_string(v.bytes, begin + 1);
    } else {
        while (value.end < v.bytes.length && !json_ends_scalar(s->bytes[value.end])) {
            value.end++;
        }
    }
    value.closes &= value.end - begin <= f->max_record;
    v = value.closes ? scan_view(s, value.end, f->max_lookahead) : v;
    size_t next = value.closes ? json_skip_space(v.bytes, value.end) : value.end;
    value.settled = next < v.bytes.length || v.limited || v.final;
    value.follower = value.closes && next < v.bytes.length ? s->bytes[next] : 0;
    return value;
}

/* A string that is not closed may end in white space. */
static size_t less_space(slice bytes, size_t begin, size_t end) {
    while (end > begin && json_is_space(bytes.data[end - 1])) {
        end--;
    }
    return end;
}

/* The search came to the end of its view. */
static damage_ending run_out(view v, resumption *resume) {
    resume->next = v.bytes.length;
    resume->end = v.limited ? v.bytes.length : resume->end;
    return v.limited || v.final ? DAMAGE_ENDS_FILE : DAMAGE_UNSETTLED;
}

static damage_ending resume_at(size_t next, damage_ending ending, resumption *resume) {
    resume->next = next;
    return ending;
}

damage_ending json_find_damage_end(const framing *f, const scan *s, json_damage damage, resumption *resume) {
    view v = scan_view(s, damage.begin, f->max_record + f->max_lookahead);
    size_t depth = damage.depth;
    size_t at = damage.in_string ? pass_loose_string(v.bytes, damage.begin) : damage.begin;
    uint8_t first = s->bytes[damage.begin];
    bool bare = depth == 0 && !damage.in_string && first != '"' && !json_is_opener(first);
    size_t line_start = SIZE_MAX; /* while only blanks have followed a line end */
    resume->end = less_space(v.bytes, damage.begin, at);
    while (at < v.bytes.length && resume->end - damage.begin <= f->max_record) {
        uint8_t byte = s->bytes[at];
        bool ends_bare = is_line_end(byte) || (damage.closer != 0 && (byte == ',' || byte == damage.closer));
        if (depth == 0 && at > damage.begin && (ends_bare || !bare)) {
            return resume_at(at, DAMAGE_CLOSES, resume);
        }
        if (json_is_space(byte)) {
            line_start = is_line_end(byte) ? at + 1 : line_start;
            at++;
            continue;
        }
        size_t indent = line_start != SIZE_MAX ? at - line_start : SIZE_MAX;
        line_start = SIZE_MAX;
        bool opens_line = json_is_opener(byte) && indent <= damage.indent;
        if (damage.among_elements && (opens_line || (byte == ']' && indent < damage.indent))) {
            return resume_at(at, DAMAGE_BREAKS_OFF, resume);
        }
        if (opens_line) {
            loose_value value = read_loosely(f, s, at);
            if (value.follower != ',' && !json_is_closer(value.follower)) {
                resume->wasted += value.end - at;
                return resume_at(at, value.settled ? DAMAGE_BREAKS_OFF : DAMAGE_UNSETTLED, resume);
            }
            at = value.end;
        } else {
            depth = depth + json_is_opener(byte) - (json_is_closer(byte) && depth > 0);
            at = byte == '"' ? pass_loose_string(v.bytes, at + 1) : at + 1;
        }
        resume->end = less_space(v.bytes, damage.begin, at);
    }
    return resume->end - damage.begin > f->max_record ? resume_at(at, DAMAGE_CLOSES, resume)
                                                      : run_out(v, resume);
}

damage_ending json_find_punctuation_end(const framing *f, const scan *s, size_t begin, resumption *resume) {
    view v = scan_view(s, begin, f->max_record + f->max_lookahead);
    bool after_colon = false;
    resume->end = begin;
    while (resume->end - begin <= f->max_record) {
        size_t at = json_skip_space(v.bytes, resume->end);
        if (at >= v.bytes.length) {
            return run_out(v, resume);
        }
        if (json_is_punctuation(s->bytes[at])) {
            after_colon = s->bytes[at] == ':';
            resume->end = at + 1;
            continue;
        }
        loose_value value = read_loosely(f, s, at);
        if (!value.settled || !value.closes || !(after_colon || json_is_punctuation(value.follower))) {
            resume->wasted += value.end - at;
            return resume_at(at, value.settled ? DAMAGE_BREAKS_OFF : DAMAGE_UNSETTLED, resume);
        }
        after_colon = false;
        resume->end = less_space(v.bytes, begin, value.end);
    }
    return resume_at(resume->end, DAMAGE_BREAKS_OFF, resume);
}
