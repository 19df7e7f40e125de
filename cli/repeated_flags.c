#include "repeated_flags.h"

#include "base/shell_word.h"
#include "message.h"

bool flag_takes_list(const flag *f) {
    static const char *const names[] = {"key", "by", "unique", "fields", "xml"};
    bool listed = false;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        listed |= strcmp(f->name, names[i]) == 0;
    }
    return listed && f->value != NULL;
}

typedef struct {
    buffer text;
    bool loses_a_value; /* one differs from the last */
    bool has_early_pattern;
} value_list;

/* A list that starts with a JSON Pointer is divided only before another, so the names in it become pointers.
 */
static recut_status join_values(const flag_use *uses, size_t last, value_list *list, recut_error *err) {
    for (size_t i = 0; i <= last; i++) {
        const char *value = uses[i].value;
        if (uses[i].flag != uses[last].flag) {
            continue;
        }
        bool is_first = list->text.data == NULL;
        bool needs_slash = !is_first && list->text.data[0] == '/' && value[0] != '/' && value[0] != '~';
        TRY(buffer_printf(&list->text, err, "%s%s%s", is_first ? "" : ",", needs_slash ? "/" : "", value));
        list->loses_a_value |= strcmp(value, uses[last].value) != 0;
        list->has_early_pattern |= i < last && value[0] == '~';
    }
    return RECUT_OK;
}

static recut_status warn_of_list(const char *name, const value_list *list, recut_error *err) {
    buffer word = {0};
    recut_status status = shell_append_word(&word, (const char *)list->text.data, err);
    if (status == RECUT_OK && list->has_early_pattern) {
        message_report("warning: only the last --%s counts; give one list with commas between, in which a ~ "
                       "pattern can only come last",
                       name);
    } else if (status == RECUT_OK) {
        message_report("warning: only the last --%s counts; to use them all, type --%s %s", name, name,
                       (const char *)word.data);
    }
    buffer_free(&word);
    return status;
}

recut_status warn_of_repeated_flags(const flag_use *uses, size_t count, recut_error *err) {
    bool seen[FLAG_KINDS] = {false};
    recut_status status = RECUT_OK;
    for (size_t last = count; status == RECUT_OK && last-- > 0;) {
        const flag *f = uses[last].flag;
        value_list list = {0};
        status = seen[f - flags] ? RECUT_OK : join_values(uses, last, &list, err);
        seen[f - flags] = true;
        if (status == RECUT_OK && list.loses_a_value) {
            status = warn_of_list(f->name, &list, err);
        }
        buffer_free(&list.text);
    }
    return status;
}
