/* Start patterns: the time stamps of logs, and the first lines of some well-known formats. */
#include "inspect/detect/start.h"

#include "inspect/detect/text.h"

#include <stdio.h>

enum { LINES_TRIED = 4096, LONGEST_BANNER = 40, PATTERN_BYTES = 200 };

#define COLOUR "(?:\\x1b\\[[\\d;]*m)*"
#define LEVEL "(?:TRACE|DEBUG|INFO|NOTICE|WARN|ERROR|SEVERE|FATAL|CRITICAL)"

/* What may stand before a stamp: in a plain log, and in one with colours. The simplest come first. */
static const char *const leads[][2] = {
    {"", COLOUR},
    {"\\[", COLOUR "\\[" COLOUR},
    {"<\\d+>(?:1 )?", NULL},
    {"[A-Z], \\[", NULL},
    {"\\[?[A-Za-z]+ *[]:]? *\\[?", COLOUR "\\[?" COLOUR "[A-Za-z]+ *" COLOUR "[]:]? *" COLOUR "\\[?"},
    {"(?:time|ts|t|timestamp)=\"?", NULL},
    {"####<", NULL},
};

const char *const log_stamps[] = {
    "\\d{4}-\\d\\d-\\d\\d[ T]\\d\\d:\\d\\d",                   /* ISO 8601 */
    "\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?[-_ T,]+\\d\\d?[:.]\\d\\d", /* Go, nginx */
    "\\d\\d?[-/.]\\d\\d?[-/.]\\d{2,4},? +\\d\\d?:\\d\\d",      /* Spark, Windows */
    "[A-Z][a-z]{2} +\\d\\d? \\d\\d:\\d\\d:\\d\\d",             /* syslog */
    CTIME_STAMP,                                               /* ctime, Apache's errors */
    "[A-Z][a-z]{2} \\d\\d?, \\d{4},? \\d\\d?:\\d\\d",          /* java.util.logging */
    "\\d\\d?[-/ ][A-Z][a-z]{2}[-/ ]\\d{4}[ :]\\d\\d:\\d\\d",   /* Tomcat, PHP */
    "\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d",                      /* logcat */
    "\\d{6,8}[ T-]+(?:\\d\\d?:\\d\\d:\\d\\d|\\d{6})",          /* HDFS, MySQL */
    "\\d\\d:\\d\\d:\\d\\d",                                    /* Logback */
    NULL,
};

/* Patterns that are whole as they stand. */
static const struct {
    const char *kind, *pattern;
    int score;
} known[] = {
    {"a log", "^[IWEF]\\d{4,8} \\d\\d:\\d\\d:\\d\\d", SCORE_STRONG},
    {"a log", "^\\[ *\\d+\\.\\d{6}\\]", SCORE_STRONG},
    {"a log", "^\\d+:[MCSX] \\d\\d [A-Z][a-z]{2} ", SCORE_STRONG},
    {"a log", "^\\d{4}-\\d\\d-\\d\\d ", SCORE_LIKELY},
    {"a log", "^1\\d{9}(?:\\.\\d+|\\d{3})? ", SCORE_SURE},
    {"a log", "^\\[?" LEVEL, SCORE_CLEAR + 1},
    {"a log", "^" COLOUR "\\[?" COLOUR LEVEL, SCORE_CLEAR},
    {"a MySQL slow-query log", "^# Time: \\d", SCORE_VERY_STRONG},
    {"a mailbox", "^From \\S+ +[A-Z][a-z]{2} [A-Z][a-z]{2} ", SCORE_CERTAIN},
    {"vCards", "^BEGIN:VCARD", SCORE_CERTAIN},
    {"calendar events", "^BEGIN:VEVENT", SCORE_CERTAIN},
    {"a web archive", "^WARC/\\d\\.\\d+$", SCORE_CERTAIN},
    {"a git log", "^commit [0-9a-f]{40}", SCORE_CERTAIN},
    {"a patch", "^diff -", SCORE_STRONG},
    {"BibTeX entries", "^@[A-Za-z]+\\{", SCORE_STRONG},
    {"RIS references", "^TY  - ", SCORE_CERTAIN},
    {"HL7 messages", "^MSH\\|", SCORE_CERTAIN},
    {"chess games", "^\\[Event \"", SCORE_CERTAIN},
};

typedef struct {
    slice lines[LINES_TRIED]; /* those that are not blank */
    size_t count;
    regex_match *match;
} line_set;

typedef struct {
    size_t matches;
    size_t first;       /* the index of the first line that matches */
    size_t first_cells; /* matches that are a whole field of a table's row */
} coverage;

/* Whether a separator follows the stamp that reaches AT. A comma before a fraction of a second is none. */
static bool is_first_cell(slice line, size_t at) {
    while (at < line.length && (is_digit(line.data[at]) || is_one_of(line.data[at], ":.+-Z"))) {
        at++;
    }
    bool is_fraction = at + 4 < line.length && line.data[at] == ',' && is_digit(line.data[at + 3]) &&
                       is_one_of(line.data[at + 4], " ]:|\t");
    return at < line.length && is_one_of(line.data[at], ",;|\t") && !is_fraction;
}

static recut_status cover(line_set *set, const char *pattern, coverage *c, recut_error *err) {
    regex *compiled = NULL;
    TRY(regex_compile(slice_of(pattern), 0, &compiled, err));
    *c = (coverage){0};
    recut_status status = RECUT_OK;
    for (size_t i = 0; i < set->count && status != RECUT_NO_MEMORY; i++) {
        if (c->matches == 0 && i > LONGEST_BANNER) {
            break;
        }
        if ((status = regex_search(compiled, set->lines[i], &set->match, err)) == RECUT_OK) {
            c->first = c->matches++ == 0 ? i : c->first;
            slice matched = regex_capture(compiled, set->match, set->lines[i]);
            c->first_cells += is_first_cell(set->lines[i], matched.length);
        }
    }
    regex_free(compiled);
    return status == RECUT_NO_MEMORY ? status : RECUT_OK;
}

/* A text may quote a few lines of a log; a log starts with an entry, or has little else. */
static int score_of(const line_set *set, coverage c, int full) {
    int share = percent(c.matches, set->count);
    bool opens = c.matches > 0 && c.first == 0;
    bool is_clear = opens ? c.matches >= A_FEW || share >= A_PART || full == SCORE_CERTAIN
                          : (c.matches >= 2 && full > SCORE_STRONG) ||
                                (c.matches >= A_FEW && share >= A_PART) || c.matches >= 2 * MANY;
    if (!is_clear) {
        return c.matches >= 2 ? SCORE_POSSIBLE : 0;
    }
    /* Rows that start with a time are a table, if they are even. */
    bool has_longer_entries = c.first + c.matches < set->count;
    return 2 * c.first_cells <= c.matches ? full : has_longer_entries ? SCORE_JUST_OVER_SURE : SCORE_LIKELY;
}

static void propose_pattern(proposal_list *list, const char *kind, int score, const char *pattern,
                            const char *subject, coverage c) {
    proposal p = {.kind = kind, .score = score};
    propose_text(&p, "start", slice_of(pattern));
    proposal_explain(&p, "%s starts each entry, and any lines without it belong to the entry above.",
                     subject);
    if (c.first > 0) {
        proposal_explain(&p, "The text before the first entry is a record too.");
    }
    proposals_add(list, &p);
}

/* A server and the program inside it may each write their own stamp. A log only quotes others further down,
 * so the second kind counts if the file opens with it. PATTERN has PATTERN_BYTES. */
static recut_status add_opening_stamp(line_set *set, char *pattern, coverage *best, recut_error *err) {
    for (size_t i = 0; best->first > 0 && log_stamps[i] != NULL; i++) {
        char both[PATTERN_BYTES];
        coverage c = {0};
        if ((size_t)snprintf(both, sizeof both, "^(?:%s|%s)", pattern + 1, log_stamps[i]) < sizeof both) {
            TRY(cover(set, both, &c, err));
        }
        if (c.first == 0 && c.matches >= best->matches + 2) {
            *best = c;
            memcpy(pattern, both, sizeof both);
        }
    }
    return RECUT_OK;
}

static recut_status propose_stamp(line_set *set, bool has_colours, proposal_list *list, size_t *matches,
                                  recut_error *err) {
    char best_pattern[PATTERN_BYTES] = "";
    coverage best = {0};
    for (size_t i = 0; i < COUNT_OF(leads) * (1 + has_colours) && best.matches < set->count; i++) {
        const char *lead = leads[i % COUNT_OF(leads)][i / COUNT_OF(leads)];
        for (size_t j = 0; lead != NULL && log_stamps[j] != NULL; j++) {
            char pattern[PATTERN_BYTES];
            snprintf(pattern, sizeof pattern, "^%s%s", lead, log_stamps[j]);
            coverage c;
            TRY(cover(set, pattern, &c, err));
            if (c.matches > best.matches) {
                best = c;
                memcpy(best_pattern, pattern, sizeof pattern);
            }
        }
    }
    TRY(add_opening_stamp(set, best_pattern, &best, err));
    propose_pattern(list, "a log", score_of(set, best, SCORE_STRONG), best_pattern, "A time stamp", best);
    *matches = best.matches;
    return RECUT_OK;
}

/* A stamp behind any other lead, such as a container's name, matters only if some lines lack it. */
static recut_status propose_late_stamp(line_set *set, proposal_list *list, recut_error *err) {
    for (size_t i = 0; log_stamps[i] != NULL; i++) {
        char pattern[PATTERN_BYTES];
        snprintf(pattern, sizeof pattern, "^\\S.{0,48}?%s", log_stamps[i]);
        coverage c;
        TRY(cover(set, pattern, &c, err));
        if (c.first == 0 && c.matches >= A_FEW && percent(c.matches, set->count) >= A_PART) {
            int score = c.matches < set->count ? SCORE_VERY_LIKELY : 0;
            propose_pattern(list, "a log", score, pattern, "A line with a time stamp", c);
            break;
        }
    }
    return RECUT_OK;
}

static recut_status propose_patterns(line_set *set, bool has_colours, proposal_list *list, recut_error *err) {
    size_t stamped = 0;
    TRY(propose_stamp(set, has_colours, list, &stamped, err));
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        coverage c;
        TRY(cover(set, known[i].pattern, &c, err));
        bool is_log = strcmp(known[i].kind, "a log") == 0;
        if (!is_log || c.matches > stamped) {

            stamped = is_log ? c.matches : stamped;
            propose_pattern(list, known[i].kind, score_of(set, c, known[i].score), known[i].pattern,
                            "The same kind of line", c);
        }
    }
    return stamped < 2 ? propose_late_stamp(set, list, err) : RECUT_OK;
}

static recut_status propose_start(const text_sample *s, proposal_list *list, recut_error *err) {
    if (s->is_named) {
        return RECUT_OK;
    }
    line_set set = {.count = 0};
    line_walk lines = lines_of_sample(s);
    bool has_colours = false;
    for (slice line; set.count < LINES_TRIED && next_line(&lines, &line);) {
        line.length = min_size(line.length, PATTERN_BYTES);
        has_colours |= holds(line, slice_of("\x1b["));
        set.lines[set.count] = line;
        set.count += without_white_space(line).length > 0;
    }
    recut_status status = propose_patterns(&set, has_colours, list, err);
    regex_match_free(set.match);
    return status;
}

const detector detector_start = {propose_start, NULL};
