#include "inspect/log_pattern.h"

#include "base/shell_word.h"
#include "inspect/detect/start.h"
#include "inspect/detect/text.h"
#include "inspect/trial.h"

enum { ENTRIES_TRIED = 4096, LONGEST_TRIED = 4096 };

typedef struct {
    buffer text; /* the first line of each entry */
    span entries[ENTRIES_TRIED];
    size_t count;
    bool has_longer_entries;
    buffer pattern; /* so far */
    regex_match *match;
} log_layout;

static recut_status take_entries(void *context, const batch *b, recut_error *err) {
    log_layout *l = context;
    for (size_t i = 0; i < b->count && l->count < ENTRIES_TRIED; i++) {
        slice line = batch_record(b, i);
        const uint8_t *end = memchr(line.data, '\n', line.length);
        l->has_longer_entries |= end != NULL;
        line.length = end != NULL ? (size_t)(end - line.data) : line.length;
        if (without_white_space(line).length > 0 && line.length <= LONGEST_TRIED) {
            l->entries[l->count++] =
                (span){(uint32_t)l->text.length, (uint32_t)(l->text.length + line.length)};
            TRY(buffer_append(&l->text, line.data, line.length, err));
        }
    }
    return l->count < ENTRIES_TRIED ? RECUT_OK : RECUT_END;
}

/* The entries that match the pattern so far and then PIECE. CLOSING ends the groups that are open. */
static recut_status count_matches(log_layout *l, const char *piece, const char *closing, size_t *matches,
                                  recut_error *err) {
    const size_t length = l->pattern.length;
    regex *compiled = NULL;
    TRY(buffer_printf(&l->pattern, err, "%s%s", piece, closing));
    recut_status status = regex_compile(buffer_slice(&l->pattern), 0, &compiled, err);
    l->pattern.length = length;
    TRY(status);
    *matches = 0;
    for (const span *e = l->entries; e < l->entries + l->count && status != RECUT_NO_MEMORY; e++) {
        status = regex_search(compiled, (slice){l->text.data + e->begin, e->end - e->begin}, &l->match, err);
        *matches += status == RECUT_OK;
    }
    regex_free(compiled);
    return status == RECUT_NO_MEMORY ? status : RECUT_OK;
}

/* The formats "common" and "combined" of Apache, which nginx and Tomcat share. A - is null. */
#define QUOTED(name) " \"(?:-|(?<" name ">(?:[^\"\\\\]|\\\\.)*+))"
static const char access_start[] =
    "(?<client>\\S+) - (?:-|(?<user>\\S+)) \\[(?<time>[^]]+)\\] \"(?:(?<method>[A-Z]+) )?(?<path>.*?)"
    "(?: (?<protocol>HTTP/[\\d.]+))?\" (?<status>\\d{3}) (?:-|(?<bytes>\\d+))";
static const char access_agent[] = QUOTED("referer") "\"" QUOTED("agent") "\"?";

static recut_status build_access(log_layout *l, bool *is_found, recut_error *err) {
    size_t matches = 0;
    for (const char *const *lead = NAMES("^", "^(?<host>\\S+) "); *lead != NULL && !*is_found; lead++) {
        l->pattern.length = 0;
        TRY(buffer_printf(&l->pattern, err, "%s%s", *lead, access_start));
        TRY(count_matches(l, "", "", &matches, err));
        *is_found = percent(matches, l->count) >= NEARLY_ALL;
    }
    size_t with_agent = 0;
    size_t ended = 0;
    TRY(count_matches(l, access_agent, "", &with_agent, err));
    TRY(with_agent == 0
            ? RECUT_OK
            : buffer_printf(&l->pattern, err, with_agent < matches ? "(?:%s)?" : "%s", access_agent));
    TRY(count_matches(l, "\\s*$", "", &ended, err));
    return buffer_printf(&l->pattern, err, "%s\\s*$", ended < matches ? "(?: (?<rest>.*\\S))?" : "");
}

typedef struct {
    const char *pattern;
    int least_share;    /* of the entries, in percent; at least one must have it */
    const char *unless; /* a group that the pattern must not have yet */
} piece;

#define LEVEL_WORD                                                                                           \
    "(?<level>(?i)trace|debug|fine(?:r|st)?|config|info|notice|warn(?:ing)?|error|severe|crit(?:ical)?|"     \
    "alert|emerg|fatal)\\b"
#define GAP "[ |-]+"
#define CTIME_YEAR " (?:19|20)\\d\\d\\b"

static const piece before_time[] = {{"<(?<priority>\\d+)>(?:1 )?", A_PART, NULL},
                                    {"\\[?" LEVEL_WORD " *[]:]? *", A_PART, NULL},
                                    {"\\[", A_PART, NULL},
                                    {NULL, 0, NULL}};
static const piece rest_of_time[] = {{":\\d\\d", 0, NULL},
                                     {"[.,]\\d+", 0, NULL},
                                     {" [AP]M\\b", 0, NULL},
                                     {"(?:Z| ?[+-]\\d\\d:?\\d\\d| UTC| GMT)\\b", HALF, NULL},
                                     {NULL, 0, NULL}};
static const piece after_time[] = {
    {"\\]", A_PART, NULL},
    {GAP "\\[?" LEVEL_WORD " *?[]:]?", HALF, "<level>"},
    {GAP "\\[(?<thread>.*?)\\](?= )", NEARLY_ALL, NULL},
    {GAP LEVEL_WORD ":?", HALF, "<level>"},
    {" (?<host>\\S+) (?<program>[^\\s:[]+)(?:\\[(?<pid>\\d+)\\])?:(?!\\S)", MOSTLY, "<level>"},
    {NULL, 0, NULL}};

/* A later entry may lack a piece that the sample always has, so each is optional. The message then starts
 * earlier, and nothing is lost. An earlier piece never gives its text back. */
static recut_status add_pieces(log_layout *l, const piece *pieces, const char *closing, recut_error *err) {
    for (const piece *p = pieces; p->pattern != NULL; p++) {
        size_t matches = 0;
        if (p->unless == NULL || !holds(buffer_slice(&l->pattern), slice_of(p->unless))) {
            TRY(count_matches(l, p->pattern, closing, &matches, err));
        }
        if (matches > 0 && percent(matches, l->count) >= p->least_share) {
            TRY(buffer_printf(&l->pattern, err, strlen(p->pattern) > 2 ? "(?:%s)?+" : "%s?+", p->pattern));
        }
    }
    return RECUT_OK;
}

static recut_status add_time(log_layout *l, size_t *stamped, bool *is_ctime, recut_error *err) {
    const char *best = NULL;
    TRY(buffer_printf(&l->pattern, err, "(?<time>"));
    for (const char *const *stamp = log_stamps; *stamp != NULL; stamp++) {
        size_t matches = 0;
        TRY(count_matches(l, *stamp, "))", &matches, err));
        best = matches > *stamped ? *stamp : best;
        *stamped = max_size(*stamped, matches);
    }
    TRY(buffer_printf(&l->pattern, err, "%s", best != NULL ? best : ""));
    TRY(add_pieces(l, rest_of_time, "))", err));
    size_t with_year = 0;
    TRY(count_matches(l, CTIME_YEAR, "))", &with_year, err));
    *is_ctime = best != NULL && strcmp(best, CTIME_STAMP) == 0 && with_year == *stamped;
    return buffer_printf(&l->pattern, err, "%s)", *is_ctime ? CTIME_YEAR : "");
}

/* A record without the usual time, such as the text above the first entry, is all message. */
static recut_status build_entry(log_layout *l, bool *is_found, bool *is_ctime, recut_error *err) {
    size_t stamped = 0;
    l->pattern.length = 0;
    TRY(buffer_printf(&l->pattern, err, "^(?:"));
    TRY(add_pieces(l, before_time, ")", err));
    TRY(add_time(l, &stamped, is_ctime, err));
    TRY(add_pieces(l, after_time, ")", err));
    *is_found = stamped > 0 && (stamped + 1 == l->count || percent(stamped, l->count) >= MOSTLY);
    return buffer_printf(&l->pattern, err, ")%s(?: +[-|:] )? *(?<message>(?s).*)",
                         stamped < l->count ? "?" : "");
}

/* Each line starts an entry, unless it is blank. As a record, that would fail the pattern. */
static recut_status append_framing(proposal framed, const char *name, buffer *out, recut_error *err) {
    for (proposed_option *o = framed.options; o < framed.options + framed.option_count; o++) {
        if (strcmp(o->name, "lines") == 0) {
            *o = (proposed_option){.name = "start", .value = "\\S"};
        }
    }
    return proposal_append_flags(&framed, name, out, err);
}

static recut_status append_options(log_layout *l, const proposal *framed, const char *name, buffer *out,
                                   recut_error *err) {
    const bool has_entries = proposal_value(framed, "start") != NULL;
    bool is_found = false;
    bool is_ctime = false;
    TRY(l->has_longer_entries ? RECUT_OK : build_access(l, &is_found, err));
    TRY(has_entries && !is_found ? build_entry(l, &is_found, &is_ctime, err) : RECUT_OK);
    if (!is_found) {
        return RECUT_OK;
    }
    TRY(append_framing(*framed, name, out, err));
    buffer key = {0};
    recut_status status = buffer_printf(&key, err, "~%s", (const char *)l->pattern.data);
    status = status == RECUT_OK ? buffer_printf(out, err, " --fields ") : status;
    status = status == RECUT_OK ? shell_append_word(out, (const char *)key.data, err) : status;
    buffer_free(&key);
    TRY(status);
    const bool has_fraction = holds(buffer_slice(&l->pattern), slice_of(rest_of_time[1].pattern));
    return is_ctime ? buffer_printf(out, err, " --date-format '%%a %%b %%d %%H:%%M:%%S%s %%Y'",
                                    has_fraction ? ".%f" : "")
                    : RECUT_OK;
}

recut_status inspection_append_log_options(const inspection *result, const char *name, buffer *out,
                                           recut_error *err) {
    const recut_options *options = result->options;
    if (ARRAY_COUNT(result->fields) > 0 || (options->start.data == NULL && options->lines != 1)) {
        return RECUT_OK;
    }
    log_layout l = {.count = 0};
    recut_status status = sample_each_batch(options, name, &result->sample, take_entries, &l, err);
    status = status == RECUT_OK && l.text.length > 0
                 ? append_options(&l, &result->candidates[0].proposal, name, out, err)
                 : status;
    buffer_free(&l.text);
    buffer_free(&l.pattern);
    regex_match_free(l.match);
    return status;
}
