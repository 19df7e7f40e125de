/* Records that run from one start line to the next: log entries and FASTA. */
#include "base/diagnostic.h"
#include "base/escape.h"
#include "framing/line_starts_kernel.h"
#include "framing/line_walk.h"
#include "framing/scan.h"
#include "framing/signature.h"
#include "options/warn.h"

/* What a start line looks like. */
typedef struct {
    regex *pattern; /* NULL for FASTA */
    line_prefix prefix;
    bool may_be_empty;
} start_rule;

static start_rule *rule_of(const framing *f) {
    return f->own;
}

/* RECUT_OK for a start line, RECUT_END for any other line, or PCRE2's failure. A line too long for any record
 * is judged by as much as a record could hold. */
static inline recut_status match_start_line(const framing *f, const uint8_t *bytes, text_line line,
                                            regex_match **match, recut_error *err) {
    slice text = {bytes + line.begin, min_size(line.end - line.begin, f->max_record)};
    if (text.length > 0 ? !rule_of(f)->prefix.allows[0][text.data[0]] : !rule_of(f)->may_be_empty) {
        return RECUT_END;
    }
    if (rule_of(f)->pattern == NULL) {
        return RECUT_OK;
    }
    return regex_search(rule_of(f)->pattern, text, match, err);
}

/* The lines from a cut up to the next start line. */
typedef struct {
    bool has_start_line;
    size_t end; /* of the last line that is not empty; a start line never counts as empty */
} entry;

static inline recut_status close_entry(const framing *f, scan *s, entry e, size_t next, recut_error *err) {
    if (e.has_start_line || (rule_of(f)->pattern != NULL && e.end > s->at)) {
        return scan_add(s, s->at, e.end, next, err);
    }
    if (e.end == s->at) {
        s->at = next;
        return RECUT_OK;
    }
    bad_stretch bad = BAD_RECORD(FASTA_NO_TITLE, s->at, e.end);
    return scan_recovers(f, s) ? scan_set_aside(f, s, bad, (resumption){e.end, next, 0}, err)
                               : scan_halt(s, bad, err);
}

static recut_status halt_at_line(const framing *f, scan *s, text_line line, recut_error *err) {
    size_t end = min_size(line.end, line.begin + f->max_record);
    bad_stretch bad = BAD_RECORD(START_GAVE_UP, line.begin, end, err->text);
    bad.code = RECUT_LIMIT;
    return scan_halt(s, bad, err);
}

/* Defines the records, with all limits and odd cases. */
static recut_status scan_each_line(const framing *f, scan *s, recut_error *err) {
    line_walk lines;
    line_walk_open(&lines, f->isa, scan_window(s), s->at, s->final);
    entry e = {false, s->at};
    text_line line;
    while (scan_goes_on(s) && line_walk_next(&lines, &line)) {
        if (UNLIKELY(!line.whole) && line.end - line.begin <= f->max_record) {
            return RECUT_OK;
        }
        recut_status matched = match_start_line(f, s->bytes, line, s->match, err);
        if (matched == RECUT_OK) {
            if (line.begin > s->at) {
                TRY(close_entry(f, s, e, line.begin, err));
            }
            s->found->stats.found = 1;
            e = (entry){true, line.end};
        } else if (UNLIKELY(matched != RECUT_END)) {
            return matched == RECUT_LIMIT ? halt_at_line(f, s, line, err) : matched;
        } else if (line.end > line.begin) {
            e.end = line.end;
        } else if (rule_of(f)->pattern == NULL && e.end == s->at) {
            e.end = s->at = lines.at; /* empty lines before a FASTA file's first entry are part of nothing */
            continue;
        }
        if (UNLIKELY(line.end - s->at > f->max_record) && scan_goes_on(s) &&
            (e.end - s->at > f->max_record || line.end - e.end > f->max_lookahead)) {
            return scan_halt(s, bad_too_long(f, s->at), err);
        }
    }
    return scan_goes_on(s) && s->final ? close_entry(f, s, e, s->length, err) : RECUT_OK;
}

/* The entry at the cut, if the lines before NEXT are all that it has. */
static inline entry entry_before(const scan *s, bool has_start_line, size_t next) {
    const uint64_t feeds = 0x0A0A0A0A0A0A0A0A;
    while (next - s->at >= sizeof feeds &&
           memcmp(s->bytes + next - sizeof feeds, &feeds, sizeof feeds) == 0) {
        next -= sizeof feeds;
    }
    while (next > s->at && is_line_end(s->bytes[next - 1])) {
        next--;
    }
    return (entry){has_start_line, next};
}

/* For a line that has the prefix. One that is not whole is the window's last, and is left for the next scan.
 */
static recut_status match_rest(const framing *f, const scan *s, size_t begin, recut_error *err) {
    slice window = scan_window(s);
    size_t end = find_end_of_line[f->isa](window, begin);
    bool whole = end < window.length ? line_end_is_whole(window, end, s->final) : s->final;
    return whole ? match_start_line(f, s->bytes, (text_line){begin, end, true}, s->match, err) : RECUT_END;
}

/* Visits only the lines that have the prefix. RECUT_END where a limit may be passed, which it leaves to
 * scan_each_line. */
static recut_status scan_by_prefix(const framing *f, scan *s, recut_error *err) {
    const line_prefix *prefix = &rule_of(f)->prefix;
    bool has_start_line = false;
    uint32_t starts[STEP_BYTES + BLOCK];
    for (scan_count_lines(f, s, s->at); s->lines.length < s->length;) {
        size_t count = find_line_starts[f->isa](scan_window(s), prefix, &s->lines, starts);
        for (size_t i = 0; i < count; i++) {
            size_t begin = starts[i];
            recut_status matched = begin - s->at > f->max_record ? RECUT_LIMIT
                                   : prefix->suffices            ? RECUT_OK
                                                                 : match_rest(f, s, begin, err);
            if (matched == RECUT_END) {
                continue;
            }
            if (UNLIKELY(matched != RECUT_OK)) {
                return matched == RECUT_LIMIT ? RECUT_END : matched;
            }
            TRY(close_entry(f, s, entry_before(s, has_start_line, begin), begin, err));
            s->found->stats.found = has_start_line = true;
            if (s->at >= s->stop) {
                return RECUT_OK;
            }
        }
    }
    if (s->length - s->at > f->max_record) {
        return RECUT_END;
    }
    return s->final ? close_entry(f, s, entry_before(s, has_start_line, s->length), s->length, err)
                    : RECUT_OK;
}

static recut_status scan_entries(const framing *f, scan *s, recut_error *err) {
    const start_rule *rule = rule_of(f);
    bool is_plain = scan_goes_on(s) && !rule->may_be_empty && rule->prefix.length <= f->max_record &&
                    (rule->pattern != NULL || s->bytes[s->at] == '>');
    recut_status status = is_plain ? scan_by_prefix(f, s, err) : RECUT_END;
    return status == RECUT_END ? scan_each_line(f, s, err) : status;
}

static guess_quality guess_entry(const framing *f, guess *g) {
    line_walk lines;
    text_line line;
    recut_error ignored; /* the scan that comes to the line reports it */
    recut_status matched = RECUT_END;
    if (line_walk_open_after(&lines, f->isa, (slice){g->bytes, g->length}, g->from)) {
        while (matched == RECUT_END && line_walk_next(&lines, &line) && line.whole) {
            matched = match_start_line(f, g->bytes, line, g->match, &ignored);
            g->cut = line.begin;
        }
    }
    return matched == RECUT_OK ? GUESS_PROVED : GUESS_NONE;
}

static recut_status prepare_start(framing *f, recut_error *err) {
    start_rule *rule = rule_of(f);
    slice pattern = buffer_slice(&f->options->start);
    TRY(regex_compile(pattern, 0, &rule->pattern, err));
    regex_match *match = NULL;
    recut_status matched = regex_search(rule->pattern, (slice){pattern.data, 0}, &match, err);
    regex_match_free(match);
    rule->may_be_empty = matched != RECUT_END;
    return matched == RECUT_NO_MEMORY ? matched : line_prefix_of(pattern, rule->pattern, &rule->prefix, err);
}

static recut_status check_start_at_end(const framing *f, scan_stats stats, const char *file,
                                       recut_error *err) {
    (void)err;
    if (stats.found == 0) {
        WARN(f->options, NO_START_LINE, file, ESCAPED(option_string(&f->options->start)));
    }
    return RECUT_OK;
}

/* Indexes made by matching such a pattern as bytes alone may hold other cuts. */
static uint64_t mix_pattern_mode(const framing *f, uint64_t hash) {
    return regex_follows_the_text(rule_of(f)->pattern) ? signature_mix_text(hash, slice_of("utf")) : hash;
}

static void release_start(void *own) {
    regex_free(((start_rule *)own)->pattern);
}

static recut_status obstacle_before(const framing *f, slice record, const char **obstacle, recut_error *err) {
    slice line = {record.data, 0};
    while (line.length < record.length && !is_line_end(record.data[line.length])) {
        line.length++;
    }
    regex_match *match = NULL;
    recut_status status = regex_search(rule_of(f)->pattern, line, &match, err);
    regex_match_free(match);
    if (status == RECUT_END) {
        *obstacle = "its first line does not match " OPTION("start");
    }
    return status == RECUT_END ? RECUT_OK : status;
}

static recut_status prepare_fasta(framing *f, recut_error *err) {
    (void)err;
    line_prefix *prefix = &rule_of(f)->prefix;
    prefix->length = 1;
    prefix->suffices = prefix->allows[0]['>'] = true;
    return RECUT_OK;
}

const framing_type framing_start = {.name = "start",
                                    .field_options = NAMES("logfmt", "null"),
                                    .part_extension = "log",
                                    .own_size = sizeof(start_rule),
                                    .prepare = prepare_start,
                                    .release = release_start,
                                    .extend_signature = mix_pattern_mode,
                                    .scan = scan_entries,
                                    .guess = guess_entry,
                                    .cuts_after_ending = true,
                                    .check_at_end = check_start_at_end,
                                    .parts.obstacle_before = obstacle_before};

const framing_type framing_fasta = {.name = "fasta",
                                    .extensions = NAMES("fasta", "fa", "fna"),
                                    .part_extension = "fasta",
                                    .own_size = sizeof(start_rule),
                                    .prepare = prepare_fasta,
                                    .scan = scan_entries,
                                    .guess = guess_entry,
                                    .cuts_after_ending = true};
