#include "java_time.h"

#include "base/diagnostic.h"
#include "base/escape.h"
#include "table/date_parser.h"

enum { MOST_OPTIONAL_LEVELS = 8 };

typedef struct {
    date_parser parts;
    int day_of_year;
    bool is_of_twelve, names_zone;
} time_parser;

static time_parser time_parser_of(slice text) {
    time_parser t = {.parts = parser_of(text)};
    t.parts.year = 1970;
    t.parts.month = t.parts.day = 1;
    return t;
}

static bool is_letter(uint8_t byte) {
    return (uint8_t)((byte | 0x20) - 'a') < 26;
}

static bool take_in_any_case(date_parser *p, slice text) {
    bool found = (size_t)(p->end - p->at) >= text.length;
    for (size_t i = 0; found && i < text.length; i++) {
        found = ascii_lower(p->at[i]) == ascii_lower(text.data[i]);
    }
    p->at += found ? text.length : 0;
    return found;
}

/* The longest of the twelve names from FIRST on that the text starts with. */
static bool take_month(date_parser *p, slice names, int first) {
    const uint8_t *const start = p->at;
    for (int index = 0; index < first + 12 && names.length > 0; index++) {
        const uint8_t *end = memchr(names.data, '\n', names.length);
        const slice name = {names.data, end != NULL ? (size_t)(end - names.data) : names.length};
        date_parser tried = {.at = start, .end = p->end};
        if (index >= first && take_in_any_case(&tried, name) && tried.at > p->at) {
            p->at = tried.at;
            p->month = index - first + 1;
        }
        names = slice_from(names, min_size(name.length + 1, names.length));
    }
    return p->at > start;
}

/* Z, an offset, which may follow GMT or UTC, or the name of a zone. */
static bool take_zone(time_parser *t, bool takes_names) {
    date_parser *p = &t->parts;
    const uint8_t *const start = p->at;
    p->has_offset = true;
    while (p->at < p->end && (is_letter(*p->at) || (p->at > start && (*p->at == '/' || *p->at == '_')))) {
        p->at++;
    }
    const size_t length = (size_t)(p->at - start);
    date_parser name = {.at = start, .end = p->at};
    const bool is_utc = take_letters(&name, "z") || take_letters(&name, "gmt") ||
                        take_letters(&name, "utc") || take_letters(&name, "ut");
    if (length > 0 && (!is_utc || name.at < name.end)) {
        return t->names_zone = takes_names;
    }
    const bool is_west = take(p, '-');
    if (!is_west && !take(p, '+')) {
        return length > 0;
    }
    int hours = 0;
    int minutes = 0;
    int seconds = 0;
    bool found = take_number(p, 1, 2, &hours) && hours <= 18 && take_offset_part(p, &minutes) &&
                 take_offset_part(p, &seconds);
    p->offset_seconds = (is_west ? -1 : 1) * ((hours * 60 + minutes) * 60 + seconds);
    return found;
}

/* X and Z say by their number whether an offset has a colon. */
static bool take_offset_by(time_parser *t, char letter, int count) {
    const uint8_t *const start = t->parts.at;
    const bool wants_colon = letter == 'Z' ? count >= 4 : count == 3 || count == 5;
    if (!take_zone(t, false)) {
        return false;
    }
    const size_t length = (size_t)(t->parts.at - start);
    return is_letter(*start) ? letter == 'Z' ? count >= 4 : letter == 'X' && length == 1
                             : wants_colon == (memchr(start, ':', length) != NULL);
}

static bool take_hour(time_parser *t, char letter, int count) {
    date_parser *p = &t->parts;
    const int hours = letter == 'H' || letter == 'k' ? 24 : 12;
    const int least = letter == 'k' || letter == 'h';
    t->is_of_twelve = hours == 12;
    const bool found = take_number(p, count, 2, &p->hour) && p->hour >= least && p->hour < least + hours;
    p->hour %= hours;
    return found;
}

static bool take_digits_of_second(date_parser *p, int count) {
    const uint8_t *const end = p->end;
    p->end = end - p->at > count ? p->at + count : end;
    const bool found = take_fraction(p);
    p->end = end;
    return found;
}

/* COUNT times LETTER. */
static bool take_part(time_parser *t, char letter, int count, slice months) {
    date_parser *p = &t->parts;
    bool found = false;
    switch (letter) {
    case 'y':
        found = take_number(p, count, count == 2 ? 2 : 4, &p->year);
        p->year += count == 2 ? 2000 : 0;
        return found;
    case 'M':
    case 'L':
        return count <= 2 ? take_number(p, count, 2, &p->month) : take_month(p, months, count == 3 ? 12 : 0);
    case 'd':
        return take_number(p, count, 2, &p->day);
    case 'D':
        return take_number(p, count, 3, &t->day_of_year) && t->day_of_year > 0;
    case 'E':
        return take_weekday(p, &(int){0});
    case 'a':
        p->is_afternoon = take_letters(p, "pm");
        return p->is_afternoon || take_letters(p, "am");
    case 'm':
        return take_number(p, count, 2, &p->minute);
    case 's':
        return take_number(p, count, 2, &p->second);
    case 'S':
        return take_digits_of_second(p, count);
    case 'X':
    case 'x':
    case 'Z':
        return take_offset_by(t, letter, count);
    case 'O':
    case 'V':
    case 'z':
        return take_zone(t, letter != 'O');
    default:
        return take_hour(t, letter, count);
    }
}

static bool finish_time(time_parser *t, java_time *parsed) {
    date_parser *p = &t->parts;
    p->is_afternoon &= t->is_of_twelve;
    if (t->day_of_year > 365 + is_leap(p->year) || !finish(p, &parsed->moment)) {
        return false;
    }
    const int later = t->day_of_year > 0 && p->month == 1 && p->day == 1 ? t->day_of_year - 1 : 0;
    parsed->moment.microseconds += later * MICROSECONDS_PER_DAY;
    parsed->days = (int32_t)days_since_1970(p) + later;
    parsed->names_zone = t->names_zone;
    parsed->lacks_date = false;
    return true;
}

/* After a part that does not fit, the rest of its section is passed over. */
bool java_time_by_pattern(slice text, const char *pattern, slice months, java_time *parsed) {
    time_parser t = time_parser_of(text);
    time_parser before[MOST_OPTIONAL_LEVELS];
    size_t level = 0;
    size_t failed = 0; /* the level of the section that is passed over, or 0 */
    bool is_quoted = false;
    for (const char *at = pattern; *at != '\0' || level > 0;) {
        int count = *at != '\0';
        bool fits = true;
        if (*at == '\0' || (!is_quoted && *at == ']')) {
            t = failed == level ? before[level - 1] : t;
            failed = failed == level-- ? 0 : failed;
        } else if (*at == '\'' && at[1] != '\'') {
            is_quoted = !is_quoted;
        } else if (!is_quoted && *at == '[') {
            before[level++] = t;
        } else if (!is_quoted && is_letter((uint8_t)*at)) {
            count = (int)strspn(at, (const char[]){*at, '\0'});
            fits = failed > 0 || take_part(&t, *at, count, months);
        } else {
            count += *at == '\'';
            fits = failed > 0 || take_in_any_case(&t.parts, (slice){(const uint8_t *)at, 1});
        }
        if (!fits && (failed = level) == 0) {
            return false;
        }
        at += count;
    }
    return finish_time(&t, parsed);
}

recut_status java_pattern_check(const char *option, slice pattern, recut_error *err) {
    size_t level = 0;
    bool is_quoted = false;
    for (size_t i = 0; i < pattern.length; i++) {
        const uint8_t byte = pattern.data[i];
        is_quoted ^= byte == '\'';
        level += is_quoted ? 0 : (size_t)(byte == '[') - (size_t)(byte == ']');
        if (level > MOST_OPTIONAL_LEVELS ||
            (!is_quoted && is_letter(byte) && strchr("yMLdDEaHhKkmsSXxZOVz", byte) == NULL)) {
            return FAIL(
                err, RECUT_USAGE,
                "recut cannot read the %c in " OPTION("%s") "\n"
                          "  read the column as a string, and convert that with to_date or to_timestamp",
                    byte, option);
        }
    }
    return RECUT_OK;
}

static bool take_cast_date(date_parser *p, bool *has_day) {
    if (!take_number(p, 4, 4, &p->year) || (take(p, '-') && !take_number(p, 1, 2, &p->month))) {
        return false;
    }
    *has_day = take(p, '-');
    return !*has_day || take_number(p, 1, 2, &p->day);
}

/* Any other word after a time makes it mere text. */
static bool may_name_zone(slice name) {
    static const char known[] = "ACT AET AGT ART AST BET BST CAT CET CNT CST CTT EAT ECT EET EST HST IET IST "
                                "JST MET MIT MST NET NST PLT PNT PRT PST SST VST WET";
    return memchr(name.data, '/', name.length) != NULL ||
           (name.length == 3 && memmem(known, sizeof known, name.data, name.length) != NULL);
}

static bool take_cast_time(time_parser *t) {
    date_parser *p = &t->parts;
    int *const parts[] = {&p->hour, &p->minute, &p->second};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (i > 0 && !take(p, ':')) {
            return true;
        }
        if (!take_number(p, 1, 2, parts[i])) {
            return false;
        }
    }
    if (take(p, '.')) {
        take_fraction(p);
        take_number(p, 0, 9, &(int){0});
    }
    while (take(p, ' ')) {
    }
    return p->at == p->end || take_zone(t, may_name_zone((slice){p->at, (size_t)(p->end - p->at)}));
}

bool java_time_as_cast(slice text, java_time *parsed) {
    text = without_white_space(text);
    time_parser t = time_parser_of(text);
    date_parser *p = &t.parts;
    if (take(p, 'T') || (text.length > 2 && (text.data[1] == ':' || text.data[2] == ':'))) {
        return parsed->lacks_date = take_cast_time(&t) && finish_time(&t, parsed);
    }
    bool has_day = false;
    return take_cast_date(p, &has_day) &&
           (p->at == p->end || (has_day && (take(p, ' ') || take(p, 'T')) && take_cast_time(&t))) &&
           finish_time(&t, parsed);
}

bool java_date_as_cast(slice text, java_time *parsed) {
    time_parser t = time_parser_of(without_white_space(text));
    date_parser *p = &t.parts;
    bool has_day = false;
    if (!take_cast_date(p, &has_day)) {
        return false;
    }
    p->at = has_day && (take(p, ' ') || take(p, 'T')) ? p->end : p->at;
    return finish_time(&t, parsed);
}
