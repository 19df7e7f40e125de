/* The commands that an inspection offers, for a shell. */
#include "inspect/trial.h"

#include "base/shell_word.h"
#include "inspect/log_pattern.h"
#include "source/file.h"

static recut_status begin_command(const inspection *result, const char *verb, buffer *out, recut_error *err) {
    return buffer_printf(out, err, "recut %s%s", verb, (const char *)result->candidates[0].flags.data);
}

static buffer *add_offer(inspection *result, const char *heading) {
    offer *added = &result->offers[result->offer_count++];
    added->heading = heading;
    return &added->command;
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
    const char *heading = "Its lists, as rows or as related tables";
    for (size_t i = 0; !result->sample.is_masked && i < ARRAY_COUNT(result->fields); i++) {
        const inspection_field *list = &result->fields.items[i];
        if (is_offered(result, list)) {
            buffer *out = add_offer(result, heading);
            TRY(begin_command(result, "cat", out, err));
            TRY(buffer_printf(out, err, " --each "));
            TRY(shell_append_word(out, (const char *)list->each.data, err));
            TRY(append_file(name, out, err));
        }
    }
    if (result->offer_count == 0) {
        return RECUT_OK;
    }
    buffer *out = add_offer(result, heading);
    TRY(begin_command(result, "tables", out, err));
    TRY(append_file(name, out, err));
    return buffer_printf(out, err, " -o tables");
}

/* INPUTS are words for a shell, each after a space. */
static recut_status offer_table(inspection *result, const char *heading, slice inputs, recut_error *err) {
    const buffer *flags = result->log_flags.length > 0 ? &result->log_flags : &result->candidates[0].flags;
    buffer *out = add_offer(result, heading);
    TRY(buffer_printf(out, err, "recut cat%s", (const char *)flags->data));
    TRY(buffer_append(out, inputs.data, inputs.length, err));
    return buffer_printf(out, err, " -o table.parquet");
}

static recut_status write_log_command(inspection *result, const char *name, recut_error *err) {
    TRY(inspection_append_log_options(result, name, &result->log_flags, err));
    if (result->log_flags.length == 0) {
        return RECUT_OK;
    }
    buffer file = {0};
    recut_status status = append_file(name, &file, err);
    status = status == RECUT_OK
                 ? offer_table(result, "Its entries, as typed columns", buffer_slice(&file), err)
                 : status;
    buffer_free(&file);
    return status;
}

/* Such as .csv.gz; or empty. */
static const char *suffix_of(const char *path) {
    const slice extension = framing_extension_of(path);
    return extension.length > 0 ? (const char *)extension.data - 1 : "";
}

/* Where the directory holds other files too, a pattern of the shell picks those with the same suffix. */
recut_status inspection_offer_directory(inspection *result, const char *directory, const listing *files,
                                        size_t chosen, recut_error *err) {
    const char *suffix = suffix_of(files->paths[chosen]);
    size_t alike = 0;
    bool pattern_fits = suffix[0] != '\0';
    for (size_t i = 0; files->members == NULL && i < files->count; i++) {
        const char *path = files->paths[i];
        if (strcmp(suffix_of(path), suffix) == 0) {
            alike += !is_documentation(path);
            pattern_fits &= !is_documentation(path) && path_last_name(path) <= path + strlen(directory) + 1;
        }
    }
    if (alike < 2 || (alike < files->count && !pattern_fits)) {
        return RECUT_OK;
    }
    buffer inputs = {0};
    recut_status status = append_file(directory, &inputs, err);
    if (status == RECUT_OK && alike < files->count) {
        status = buffer_printf(&inputs, err, "%s*", directory[strlen(directory) - 1] == '/' ? "" : "/");
        status = status == RECUT_OK ? shell_append_word(&inputs, suffix, err) : status;
    }
    status = status == RECUT_OK
                 ? offer_table(result, "All such files in the directory, if they have this layout",
                               buffer_slice(&inputs), err)
                 : status;
    buffer_free(&inputs);
    return status;
}

recut_status inspection_write_commands(inspection *result, const char *name, recut_error *err) {
    for (candidate *c = result->candidates; c < result->candidates + result->candidate_count; c++) {
        TRY(proposal_append_flags(&c->proposal, name, &c->flags, err));
    }
    TRY(begin_command(result, "cat", &result->command, err));
    TRY(append_file(name, &result->command, err));
    TRY(write_nested_commands(result, name, err));
    return write_log_command(result, name, err);
}
