/* The commands that an inspection offers, for a shell. */
#include "inspect/trial.h"

#include "base/shell_word.h"
#include "source/file.h"

static recut_status begin_command(const inspection *result, const char *verb, buffer *out, recut_error *err) {
    return buffer_printf(out, err, "recut %s%s", verb, (const char *)result->candidates[0].flags.data);
}

static recut_status append_file(const char *name, buffer *out, recut_error *err) {
    if (is_standard_input(name)) {
        return RECUT_OK;
    }
    TRY(buffer_printf(out, err, " %s", name[0] == '-' ? "./" : ""));
    return shell_append_word(out, name, err);
}

/* The longest lists of structs, or if there are none, the longest of the others. */
static bool is_offered(const inspection *result, const inspection_field *list) {
    size_t better = 0;
    for (size_t i = 0; list->each.length > 0 && i < ARRAY_COUNT(result->fields); i++) {
        const inspection_field *other = &result->fields.items[i];
        if (other->each.length > 0 && other->holds_structs != list->holds_structs) {
            better += other->holds_structs ? MOST_LISTS_OFFERED : 0;
        } else if (other->each.length > 0) {
            better += other->items != list->items ? other->items > list->items : other < list;
        }
    }
    return list->each.length > 0 && better < MOST_LISTS_OFFERED;
}

/* A name that was masked is no longer the file's. */
static recut_status write_nested_commands(inspection *result, const char *name, recut_error *err) {
    for (size_t i = 0; !result->sample.is_masked && i < ARRAY_COUNT(result->fields); i++) {
        const inspection_field *list = &result->fields.items[i];
        if (is_offered(result, list)) {
            buffer *out = &result->nested_commands[result->nested_command_count++];
            TRY(begin_command(result, "cat", out, err));
            TRY(buffer_printf(out, err, " --each "));
            TRY(shell_append_word(out, (const char *)list->each.data, err));
            TRY(append_file(name, out, err));
        }
    }
    if (result->nested_command_count == 0) {
        return RECUT_OK;
    }
    buffer *out = &result->nested_commands[result->nested_command_count++];
    TRY(begin_command(result, "tables", out, err));
    TRY(append_file(name, out, err));
    return buffer_printf(out, err, " -o tables");
}

recut_status inspection_write_commands(inspection *result, const char *name, recut_error *err) {
    for (candidate *c = result->candidates; c < result->candidates + result->candidate_count; c++) {
        TRY(proposal_append_flags(&c->proposal, name, &c->flags, err));
    }
    TRY(begin_command(result, "cat", &result->command, err));
    TRY(append_file(name, &result->command, err));
    return write_nested_commands(result, name, err);
}
