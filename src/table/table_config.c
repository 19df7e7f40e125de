#include "table/table_config.h"

#include "base/diagnostic.h"
#include "base/escape.h"
#include "fields/members.h"
#include "reader/row_width.h"
#include "record/column_names.h"
#include "source/file.h"
#include "table/pinned.h"

recut_status table_config_open(const framing *f, table_config *config, recut_error *err) {
    const recut_options *options = f->options;
    *config = (table_config){.framing = f,
                             .origin = options->fields.data != NULL ? COLUMNS_OF_KEYS
                                       : framing_has_children(f)    ? COLUMNS_OF_MEMBERS
                                       : framing_has_columns(f)     ? COLUMNS_OF_ROWS
                                                                    : COLUMNS_OF_TEXT};
    TRY(spelling_read(options, &config->spelling, err));
    TRY(types_parse(buffer_slice(&options->types), &config->given, err));
    TRY(form_open(f, FORM_RAW, &config->form, err));
    if (config->origin == COLUMNS_OF_MEMBERS) {
        form_add_member_key(&config->form, f);
    }
    TRY(options->schema.data != NULL ? pinned_configure(options, config, err) : RECUT_OK);
    config->form.fields.gives_matches = config->form.fields.keeps_elements = true;
    if (config->is_pinned && config->form.census != NULL) {
        config->form.census->pinned = &config->given.names;
    }
    return RECUT_OK;
}

void table_config_close(table_config *config) {
    form_close(&config->form);
    type_free(&config->given);
}

record_validator table_validator(const table_config *config) {
    record_validator v = form_validator(&config->form);
    v.accepts = NULL;
    v.takes_apart |= config->origin == COLUMNS_OF_MEMBERS;
    /* Rows under a header are counted as they are built, which saves splitting each once more. */
    v.counts_widths = config->origin != COLUMNS_OF_ROWS || !config->framing->expects_header;
    v.uses_fields |= config->origin == COLUMNS_OF_ROWS;
    v.judges_widths = !v.counts_widths;
    return v;
}

static recut_status list_names(const table_config *config, const input *in, column_names *all,
                               name_list *names, recut_error *err) {
    TRY(column_names_of(&config->form, in, all, err));
    TRY(column_names_make_distinct(all, err));
    for (size_t i = config->form.with_count; i < column_names_count(all); i++) {
        if (is_valid_name(column_name(all, i))) {
            TRY(name_list_add(names, column_name(all, i), err));
        } else if (in->has_header) {
            return FAIL(err, RECUT_USAGE,
                        "%s: the header is not valid UTF-8 or holds a NUL, so it cannot name columns\n  name "
                        "the file's encoding with " OPTION("encoding") ", such as gbk or windows-1252",
                                                           ESCAPED(name_of_path(in->name)));
        } else {
            return FAIL(err, RECUT_USAGE, OPTION("fields") " is not valid UTF-8, so it cannot name columns");
        }
    }
    return RECUT_OK;
}

recut_status table_field_names(const table_config *config, const input *in, name_list *names,
                               recut_error *err) {
    column_names all = {0};
    recut_status status = list_names(config, in, &all, names, err);
    column_names_free(&all);
    return status;
}

recut_status row_splitter_begin(row_splitter *s, const table_config *config, const input *in,
                                recut_error *err) {
    buffer_recycle(&s->columns.bytes);
    return config->origin == COLUMNS_OF_KEYS ? selector_begin(&s->keys, &config->form.fields, in, err)
                                             : RECUT_OK;
}

recut_status row_split(row_splitter *s, const table_config *config, const batch *b, slice record, size_t most,
                       recut_error *err) {
    const input *in = b->input;
    if (config->origin == COLUMNS_OF_ROWS) {
        TRY(first_columns_of_record(&in->framing, record, most, &s->columns, &s->count, err));
        s->fields = s->columns.items;
        return check_row_width(in, record, s->count, err);
    }
    if (config->origin == COLUMNS_OF_KEYS) {
        TRY(selector_find(&s->keys, b, record, err));
        s->fields = s->keys.fields;
        s->count = s->keys.count;
        return RECUT_OK;
    }
    TRY(record_as_text(&in->framing, &s->keys.decoder, &record, err));
    s->whole = (field){record, FIELD_TEXT, false};
    s->fields = &s->whole;
    s->count = 1;
    return RECUT_OK;
}

recut_status row_split_block(row_splitter *s, const table_config *config, const batch *b, size_t from,
                             size_t count, size_t width, recut_error *err) {
    return config->origin == COLUMNS_OF_ROWS
               ? cell_block_fill(&s->cells, &b->input->framing, b->bytes, b->spans + from, count, width, err)
               : RECUT_OK;
}

void row_splitter_free(row_splitter *s) {
    selector_free(&s->keys);
    cell_block_free(&s->cells);
    buffer_free(&s->columns.bytes);
}

size_t table_threads(const recut_options *options) {
    enum { MOST_THREADS = 16 };
    return min_size(options_threads(options), MOST_THREADS);
}

bool batch_is_left_to_commit(const recut_options *options, const batch *b) {
    return b->count == 0 || b->length < min_size(options->split_size, RANGE_BYTES) / 8;
}
