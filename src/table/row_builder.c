#include "table/row_builder.h"

#include "base/escape.h"
#include "base/utf8.h"
#include "framing/scan.h"
#include "reader/bad_records.h"
#include "reader/row_width.h"
#include "record/record_name.h"
#include "simd/utf8_kernel.h"
#include "table/cells_kernel.h"
#include "table/declared.h"
#include "table/misfit.h"
#include "table/shredded_kernel.h"

static void skip_unwanted(column *table, const column_list *wanted) {
    for (size_t i = 0; i < type_child_count(table->type); i++) {
        table->children[i].is_skipped = true;
        table->row_bytes -= table->children[i].row_bytes;
    }
    for (size_t i = 0; i < ARRAY_COUNT(*wanted); i++) {
        table->children[wanted->items[i]].is_skipped = false;
        table->row_bytes += table->children[wanted->items[i]].row_bytes;
    }
}

recut_status row_builder_init(row_builder *r, const table_plan *plan, recut_error *err) {
    const table_config *config = r->config = plan->config;
    const table_schema *schema = r->schema = plan->schema;
    r->values = (appender){.spelling = config->spelling,
                           .policy = schema->policy,
                           .elements_are_text = config->origin == COLUMNS_OF_KEYS,
                           .is_sampled = schema->is_sampled};
    r->values.spelling.marks_local_times = schema->policy.marks_local_times;
    r->values.spelling.rounds_floats = schema->policy.rounds_floats;
    TRY(column_init(&r->table, &schema->columns, err));
    if (!config->framing->recovers || schema->policy.checks_only_wanted) {
        skip_unwanted(&r->table, plan->wanted);
    }
    return RECUT_OK;
}

void row_builder_clear(row_builder *r, size_t most_kept) {
    r->rows = r->values.bytes = 0;
    column_truncate(&r->table, 0);
    /* Or each column in turn could come to hold a whole batch. */
    if (column_capacity(&r->table) > most_kept) {
        column_shrink(&r->table);
    }
}

void row_builder_free(row_builder *r) {
    column_free(&r->table);
    field_decoder_free(&r->values.decoder);
    buffer_free(&r->places.bytes);
    buffer_free(&r->unplaced.name);
    row_splitter_free(&r->row);
    tree_block_free(&r->trees);
    buffer_free(&r->keys.cells.bytes);
    *r = (row_builder){0};
}

static recut_status place_header(row_builder *r, const input *in, name_list *names, recut_error *err) {
    TRY(table_field_names(r->config, in, names, err));
    for (size_t i = 0; i < names->count; i++) {
        size_t place = name_list_find(&r->schema->fields, name_at(names, i), i);
        if (place == NAME_ABSENT) {
            return FAIL(err, RECUT_USAGE,
                        "%s: the header has '%s', which it did not have when the table was opened",
                        ESCAPED(in->name), ESCAPED((const char *)name_at(names, i).data));
        }
        TRY(ARRAY_APPEND(r->places, &place, err));
    }
    return RECUT_OK;
}

static recut_status place_fields(row_builder *r, const input *in, recut_error *err) {
    r->places.bytes.length = 0;
    if (r->schema->policy.binding == BIND_AS_PINNED) {
        return pinned_places(r->config, r->schema, in, &r->places.bytes, &r->unplaced, err);
    }
    if (r->schema->policy.binding != BIND_AS_INFERRED && r->config->origin != COLUMNS_OF_MEMBERS) {
        return declared_places(r->config, r->schema, in, &r->places.bytes, err);
    }
    if (r->config->origin == COLUMNS_OF_ROWS && in->has_header) {
        name_list names = {0};
        recut_status status = place_header(r, in, &names, err);
        name_list_free(&names);
        return status;
    }
    for (size_t i = 0; i < r->schema->fields.count; i++) {
        TRY(ARRAY_APPEND(r->places, &i, err));
    }
    return RECUT_OK;
}

static recut_status begin_batch(row_builder *r, const input *in, recut_error *err) {
    r->values.decoder.framing = &in->framing;
    r->lines = (line_finder){0};
    buffer_recycle(&r->values.decoder.text);
    if (r->ordinal != in->ordinal + 1) {
        r->ordinal = 0;
        TRY(place_fields(r, in, err));
        const column *columns = r->table.children + r->config->form.with_count;
        r->row.cells.chosen.bytes.length = 0;
        for (size_t i = 0; i < ARRAY_COUNT(r->places); i++) {
            size_t *place = &r->places.items[i];
            *place = *place == NAME_ABSENT || columns[*place].is_skipped ? NAME_ABSENT : *place;
            TRY(*place != NAME_ABSENT ? ARRAY_APPEND(r->row.cells.chosen, &i, err) : RECUT_OK);
        }
        r->ordinal = in->ordinal + 1;
    }
    return row_splitter_begin(&r->row, r->config, in, err);
}

/* A file's name need not be UTF-8; it is then given as messages show it. */
static recut_status add_file_name(row_builder *r, column *c, size_t row, const char *name, recut_error *err) {
    r->values.decoder.name.length = 0;
    TRY(buffer_printf(&r->values.decoder.name, err, "%s",
                      utf8_is_valid(name, strlen(name)) ? name : ESCAPED(name)));
    field padded = {buffer_slice(&r->values.decoder.name), FIELD_TEXT, false};
    return append_column(&r->values, c, row, &padded, 0, 1, err);
}

static recut_status add_with(row_builder *r, const batch *b, size_t index, size_t row, recut_error *err) {
    const form *f = &r->config->form;
    for (size_t i = 0; i < f->with_count; i++) {
        column *c = &r->table.children[i];
        if (c->is_skipped) {
            continue;
        }
        if (f->with[i] == WITH_FILE) {
            TRY(add_file_name(r, c, row, b->input->name, err));
            continue;
        }
        if (f->with[i] == WITH_KEY) {
            field name;
            TRY(record_name(b, index, &r->row.keys.decoder, &name, err));
            TRY(append_column(&r->values, c, row, &name, 0, 1, err));
            continue;
        }
        size_t at = b->spans[index].begin;
        uint64_t value = f->with[i] == WITH_NUMBER ? batch_number(b, index)
                         : f->with[i] == WITH_LINE ? batch_line_at(b, at, &r->lines)
                                                   : b->start.offset + at;
        TRY(column_prepare(c, row, err));
        column_put(c, &value, sizeof value);
    }
    return RECUT_OK;
}

static recut_status add_fields(row_builder *r, const batch *b, slice record, recut_error *err) {
    const input *in = b->input;
    column *columns = r->table.children + r->config->form.with_count;
    if (r->config->origin == COLUMNS_OF_MEMBERS) {
        TRY(record_as_text(&in->framing, &r->row.keys.decoder, &record, err));
        field root;
        TRY(record_root(&in->framing, &r->row.keys.decoder, record, &root, err));
        return r->schema->is_whole_record
                   ? append_fields(&r->values, columns, r->places.items, r->rows, &root,
                                   min_size(ARRAY_COUNT(r->places), 1), err)
                   : append_record(&r->values, &r->table, &r->schema->fields, r->rows, root, err);
    }
    TRY(row_split(&r->row, r->config, b, record, ARRAY_COUNT(r->places), err));
    if (r->unplaced.number != 0 && (in->has_header || r->row.count >= r->unplaced.number)) {
        return refuse_member(&r->values, &r->table, buffer_slice(&r->unplaced.name), err);
    }
    if (r->schema->policy.binding == BIND_AS_PINNED && !type_is_closed(r->table.type)) {
        r->row.count = min_size(r->row.count, ARRAY_COUNT(r->places));
    }
    if (r->row.count > ARRAY_COUNT(r->places)) {
        return FAIL(err, RECUT_BAD_RECORD, "row has %zu fields, but the table has only %zu column%s",
                    r->row.count, ARRAY_COUNT(r->places), ARRAY_COUNT(r->places) == 1 ? "" : "s");
    }
    if (r->config->origin == COLUMNS_OF_KEYS) {
        form_note_fields(&r->config->form, r->row.fields);
    }
    return append_fields(&r->values, columns, r->places.items, r->rows, r->row.fields, r->row.count, err);
}

recut_status row_builder_set(row_builder *r, const input *in, slice record, recut_error *err) {
    r->values.bytes = 0;
    column_truncate(&r->table, 0);
    TRY(begin_batch(r, in, err));
    appender_begin_record(&r->values, r->table.row_bytes, record.length);
    return add_fields(r, &(batch){.input = in}, record, err);
}

/* Sets *IS_FATAL after a misfit that ends the reading. RECUT_END if the record is left for another builder.
 */
static recut_status add_record(row_builder *r, const batch *b, size_t index, size_t most_bytes,
                               findings *misfits, bool *is_fatal, recut_error *err) {
    size_t bytes_before = r->values.bytes;
    slice record = batch_record(b, index);
    appender_begin_record(&r->values, r->table.row_bytes, record.length);
    if (r->leaves_long_lists) {
        r->values.most_bytes = min_size(r->values.most_bytes, most_bytes + 8 * record.length);
    }
    recut_status status = add_with(r, b, index, r->rows, err);
    status = status != RECUT_OK ? status : add_fields(r, b, record, err);
    r->rows += status == RECUT_OK;
    if (status == RECUT_OK && r->config->origin == COLUMNS_OF_ROWS &&
        judge_row_width(b->input, r->row.count) == ROW_IS_SHORT && r->short_rows.count++ == 0) {
        r->short_rows.offset = b->start.offset + b->spans[index].begin;
        r->short_rows.line = batch_line_at(b, b->spans[index].begin, &r->lines);
    }
    if (status != RECUT_BAD_RECORD && status != RECUT_LIMIT) {
        return status;
    }
    column_truncate(&r->table, r->rows);
    const bool is_left = r->leaves_long_lists && r->values.bytes > r->values.most_bytes;
    r->values.bytes = bytes_before;
    if (is_left) {
        return RECUT_END;
    }
    const span whole = batch_whole_record(b, index);
    bad_stretch bad = bad_for_failure(err, whole.begin, whole.end);
    *is_fatal = bad_is_fatal(&b->input->framing, &bad);
    return findings_add_bad(misfits, &bad, err);
}

static bool is_of_members(const row_builder *r) {
    return r->config->origin == COLUMNS_OF_MEMBERS && !r->schema->is_whole_record;
}

static recut_status open_trees(row_builder *r, recut_error *err) {
    const size_t first = r->config->form.with_count;
    TRY(tree_block_open(&r->trees, &r->schema->columns, first, &r->schema->fields, err));
    const table_policy *policy = &r->schema->policy;
    r->trees.shredder.unknown = (unknown_members){policy->skips_unknown_members, policy->folds_case,
                                                  policy->has_xml_aliases ? declared_xml_member : NULL};
    shred_node *root = tree_block_root(&r->trees);
    for (size_t i = 0; root != NULL && i < root->child_count; i++) {
        root->children[i].role =
            r->table.children[first + i].is_skipped ? SHRED_SKIPPED : root->children[i].role;
    }
    return RECUT_OK;
}

/* Takes apart a block of the records from FROM on, which may have no rows. */
static recut_status split_block(row_builder *r, const batch *b, size_t from, size_t most_bytes, size_t *rows,
                                recut_error *err) {
    const size_t most = min_size(b->count - from, most_bytes / r->table.row_bytes + 1);
    if (is_of_members(r)) {
        TRY(r->trees.nodes == 0 ? open_trees(r, err) : RECUT_OK);
        TRY(tree_block_fill(&r->trees, b, from, most, most_bytes, &r->row.keys.decoder, err));
        *rows = r->trees.rows;
        return RECUT_OK;
    }
    if (key_block_suits(r->config) && ARRAY_COUNT(r->places) == r->config->form.fields.count) {
        TRY(key_block_fill(&r->keys, r->config, &r->row.keys, b, from, most, err));
        *rows = r->keys.rows;
        return RECUT_OK;
    }
    TRY(row_split_block(&r->row, r->config, b, from, most, ARRAY_COUNT(r->places), err));
    *rows = r->row.cells.rows;
    return RECUT_OK;
}

static recut_status add_cells(row_builder *r, column *columns, isa kernel, recut_error *err) {
    const cell_block *cells = &r->row.cells;
    const bool is_utf8 = is_all_utf8[kernel](buffer_slice(&cells->text));
    const bool has_all = cells->width == ARRAY_COUNT(r->places);
    for (size_t i = 0; i < ARRAY_COUNT(cells->chosen); i++) {
        const size_t in_row = cells->chosen.items[i];
        TRY(append_cells[kernel](&r->values, &columns[r->places.items[in_row]], r->rows, cells,
                                 has_all ? in_row : i, is_utf8, err));
    }
    return RECUT_OK;
}

static recut_status add_trees(row_builder *r, column *columns, const framing *f, recut_error *err) {
    appender *a = &r->values;
    a->most_bytes =
        a->bytes + 256 * KIB; /* a map that needs more is left to the walk, which knows its limit */
    a->trims_text = a->policy.trims_xml && framing_has_elements(f);
    recut_status status =
        r->config->origin == COLUMNS_OF_KEYS
            ? key_block_append(&r->keys, a, columns, r->places.items, r->rows, err)
            : append_shredded[f->isa](a, columns, r->rows, tree_block_root(&r->trees), r->trees.rows, err);
    a->trims_text = false;
    return status == RECUT_LIMIT ? RECUT_BAD_RECORD : status;
}

/* The COUNT rows from FROM have been split as a block. If one does not fit, none is added. */
static recut_status add_block(row_builder *r, const batch *b, size_t from, size_t count, recut_error *err) {
    const size_t bytes_before = r->values.bytes;
    const framing *f = &b->input->framing;
    column *columns = r->table.children + r->config->form.with_count;
    recut_status status = r->config->origin == COLUMNS_OF_ROWS ? add_cells(r, columns, f->isa, err)
                                                               : add_trees(r, columns, f, err);
    for (size_t i = 0; status == RECUT_OK && r->config->form.with_count > 0 && i < count; i++) {
        status = add_with(r, b, from + i, r->rows + i, err);
    }
    if (status != RECUT_OK) {
        column_truncate(&r->table, r->rows);
        r->values.bytes = bytes_before;
        return status;
    }
    r->values.bytes += count * r->table.row_bytes;
    r->rows += count;
    return RECUT_OK;
}

recut_status row_builder_add_block(row_builder *r, const batch *b, size_t from, size_t most_bytes,
                                   size_t *count, recut_error *err) {
    TRY(begin_batch(r, b->input, err));
    TRY(split_block(r, b, from, most_bytes, count, err));
    return *count > 0 ? add_block(r, b, from, *count, err) : RECUT_BAD_RECORD;
}

/* The bytes of other rows are left as they were counted, which only ends their batch sooner. */
static void drop_last_rows(row_builder *r, size_t count) {
    r->rows -= count;
    r->values.bytes = r->rows > 0 ? r->values.bytes : 0;
    column_truncate(&r->table, r->rows);
}

/* Adds a block from at->next on, or else one record. The rows of a block that has a misfit are taken one by
 * one, up to *NEXT_BLOCK. Those of a misfit's record that come before place FIRST_HELD are not in R. */
static recut_status add_some(row_builder *r, const batch *b, batch_progress *at, size_t first_held,
                             size_t *next_block, size_t most_bytes, recut_error *err) {
    size_t count = 0;
    if (at->next >= *next_block && r->unplaced.number == 0) {
        TRY(split_block(r, b, at->next, most_bytes, &count, err));
        *next_block = at->next + count;
    }
    recut_status status = count > 0 ? add_block(r, b, at->next, count, err) : RECUT_BAD_RECORD;
    if (status != RECUT_BAD_RECORD) {
        at->next = status == RECUT_OK ? *next_block : at->next;
        return status;
    }
    const size_t rows_before = r->rows;
    bool is_fatal = false;
    TRY(add_record(r, b, at->next, most_bytes, &at->misfits, &is_fatal, err));
    if (r->rows > rows_before) {
        at->next++;
        return RECUT_OK;
    }
    drop_last_rows(r, at->next - max_size(batch_record_start(b, at->next), first_held));
    at->next = is_fatal ? b->count : batch_after_record(b, at->next);
    return RECUT_OK;
}

/* R is full within a record, of which it holds the items from FIRST on. The rest are added and dropped again,
 * to learn before any row is given whether the record is bad. */
static recut_status try_rest_of_record(row_builder *r, const batch *b, batch_progress *at, size_t first,
                                       size_t most_bytes, recut_error *err) {
    const size_t resume = at->next;
    const size_t rows = r->rows;
    const size_t bytes = r->values.bytes;
    const size_t misfits = findings_bads(&at->misfits);
    batch record = *b;
    record.count = at->tried = batch_after_record(b, resume);
    for (size_t next_block = resume; at->next < record.count;) {
        TRY(add_some(r, &record, at, at->next, &next_block, most_bytes, err));
        drop_last_rows(r, r->rows - rows);
        r->values.bytes = bytes;
    }
    if (findings_bads(&at->misfits) == misfits) {
        at->next = resume;
        return RECUT_OK;
    }
    drop_last_rows(r, resume - first);
    const bad_stretch bad = findings_bad(&at->misfits, misfits);
    at->next = bad_is_fatal(&b->input->framing, &bad) ? b->count : at->next;
    return RECUT_OK;
}

recut_status row_builder_add(row_builder *r, const batch *b, batch_progress *at, size_t most_bytes,
                             recut_error *err) {
    TRY(begin_batch(r, b->input, err));
    const size_t first_held = at->next;
    recut_status status = RECUT_OK;
    for (size_t next_block = at->next;
         status == RECUT_OK && at->next < b->count && r->values.bytes < most_bytes;) {
        status = add_some(r, b, at, first_held, &next_block, most_bytes, err);
    }
    TRY(status == RECUT_END ? RECUT_OK : status);
    if (at->next == b->count || at->next < at->tried) {
        return RECUT_OK;
    }
    const size_t first = batch_record_start(b, at->next);
    if (first < at->next && r->leaves_long_lists) {
        drop_last_rows(r, at->next - first);
        at->next = first;
    }
    return first < at->next ? try_rest_of_record(r, b, at, first, most_bytes, err) : RECUT_OK;
}

void row_builder_take_short_rows(row_builder *r, row_builder *from) {
    uint64_t short_count = r->short_rows.count + from->short_rows.count;
    r->short_rows = r->short_rows.count > 0 ? r->short_rows : from->short_rows;
    r->short_rows.count = short_count;
    from->short_rows.count = 0;
}
