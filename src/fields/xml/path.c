#include "fields/xml/path.h"

#include "base/escape.h"
#include "fields/members.h"

#include <stdlib.h>

/* Each of these moves *AT past what it takes, and returns false if that is not there. */

static bool take(const char **at, const char *text) {
    bool is_there = strncmp(*at, text, strlen(text)) == 0;
    *at += is_there ? strlen(text) : 0;
    return is_there;
}

static slice take_up_to(const char **at, const char *stops) {
    slice text = {(const uint8_t *)*at, strcspn(*at, stops)};
    *at += text.length;
    return text;
}

static bool take_name(const char **at, slice *name) {
    *name = take_up_to(at, "/ \t\r\n<>=@[]*()'\"!");
    return name->length > 0 && name->data[0] != '.';
}

static bool take_test(const char **at, path_step *step) {
    if (step->is_attribute || !take_name(at, &step->test_name) || !take(at, "=")) {
        return false;
    }
    const char *quote = take(at, "'") ? "'" : take(at, "\"") ? "\"" : NULL;
    step->test_value = take_up_to(at, quote != NULL ? quote : "]");
    return (quote == NULL || take(at, quote)) && take(at, "]");
}

static bool take_place(const char **at, path_step *step) {
    enum { MOST_DIGITS = 9 };
    size_t digits = strspn(*at, "0123456789");
    step->place = digits > 0 && digits <= MOST_DIGITS ? (uint32_t)strtoul(*at, NULL, 10) : 0;
    *at += digits;
    return step->place > 0 && take(at, "]");
}

static bool take_step(const char **at, path_step *step) {
    step->is_attribute = take(at, "@");
    if (!take_name(at, &step->name) || (take(at, "[@") && !take_test(at, step))) {
        return false;
    }
    step->takes_all = take(at, "[*]");
    return step->takes_all || !take(at, "[") || take_place(at, step);
}

recut_status xml_parse_path(const char *key, field_path *path, recut_error *err) {
    TRY(buffer_printf(&path->names, err, "%s", key));
    const char *start = (const char *)path->names.data;
    const char *at = start;
    /* A table's name for an element's text gives what the element does. */
    for (bool goes_on = strcmp(key, ".") != 0; goes_on && strcmp(at, OWN_TEXT_NAME) != 0;
         goes_on = take(&at, "/")) {
        path_step step = {.index = PATH_NO_INDEX};
        if (!take_step(&at, &step) || (*at != '\0' && (*at != '/' || step.is_attribute))) {
            return FAIL(err, RECUT_USAGE, "the key '%s' is not a path of names\n  " XML_KEY_ADVICE,
                        ESCAPED(key));
        }
        step.end = (size_t)(at - start);
        TRY(ARRAY_APPEND(path->steps, &step, err));
    }
    return RECUT_OK;
}

const char *xml_find_mark(const char *keys, char mark) {
    while (*keys != '\0' && *keys != mark) {
        const char *after = keys;
        keys = take(&after, "[@") && take_test(&after, &(path_step){0}) ? after : keys + 1;
    }
    return *keys != '\0' ? keys : NULL;
}
