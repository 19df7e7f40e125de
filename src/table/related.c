#include "table/related.h"

#include "base/diagnostic.h"
#include "base/json_text.h"
#include "table/related_names.h"

#define VALUE_NAME "value"

static const char *const id_names[] = {[RELATED_ID] = "_id", [RELATED_PARENT] = "_parent"};

typedef struct {
    related_tables *related;
    column_names stems;
    column_path here;
} planner;

/* A table while its columns are found. */
typedef struct {
    size_t index;
    slice name; /* by its path, which is empty for the main table */
    column_names names;
    ARRAY_OF(const data_type *) types;
} draft;

static recut_status add_table(planner *p, const data_type *rows, bool are_entries, size_t parent, slice name,
                              recut_error *err);

static recut_status add_column(planner *p, draft *d, const data_type *type, slice name, recut_error *err) {
    related_table *t = &p->related->tables.items[d->index];
    TRY(column_names_add(&d->names, name, err));
    TRY(ARRAY_APPEND(d->types, &type, err));
    TRY(ARRAY_APPEND(t->sources, &(column_path){0}, err));
    return buffer_append(&t->sources.items[ARRAY_COUNT(t->sources) - 1].bytes, p->here.bytes.data,
                         p->here.bytes.length, err);
}

static recut_status go_down(planner *p, size_t child, recut_error *err) {
    return ARRAY_APPEND(p->here, &(uint32_t){(uint32_t)child}, err);
}

static void go_up(planner *p) {
    p->here.bytes.length -= sizeof *p->here.items;
}

static recut_status add_list(planner *p, const draft *d, const data_type *list, slice name,
                             recut_error *err) {
    TRY(go_down(p, 0, err));
    buffer path = {0};
    recut_status status = related_name_join(d->name, name, &path, err);
    if (status == RECUT_OK) {
        status =
            add_table(p, list->children.items, list->kind == TYPE_MAP, d->index, buffer_slice(&path), err);
    }
    buffer_free(&path);
    go_up(p);
    return status;
}

static recut_status add_value(planner *p, draft *d, const data_type *type, slice name, recut_error *err);

static recut_status add_members(planner *p, draft *d, const data_type *type, slice outer, recut_error *err) {
    buffer name = {0};
    recut_status status = RECUT_OK;
    for (size_t i = 0; status == RECUT_OK && i < type_child_count(type); i++) {
        status = related_name_join(outer, name_at(&type->names, i), &name, err);
        if (status == RECUT_OK && (status = go_down(p, i, err)) == RECUT_OK) {
            status = add_value(p, d, &type->children.items[i], buffer_slice(&name), err);
            go_up(p);
        }
    }
    buffer_free(&name);
    return status;
}

static bool has_members(const data_type *type) {
    return type->kind == TYPE_STRUCT && type_child_count(type) > 0;
}

static recut_status add_value(planner *p, draft *d, const data_type *type, slice name, recut_error *err) {
    return kind_has_items(type->kind) ? add_list(p, d, type, name, err)
           : has_members(type)        ? add_members(p, d, type, name, err)
                                      : add_column(p, d, type, name, err);
}

static recut_status add_item(planner *p, draft *d, const data_type *item, recut_error *err) {
    return add_value(p, d, item, slice_of(has_members(item) ? "" : VALUE_NAME), err);
}

static recut_status add_entry(planner *p, draft *d, const data_type *entry, recut_error *err) {
    TRY(go_down(p, MAP_KEY, err));
    TRY(add_column(p, d, &entry->children.items[MAP_KEY], name_at(&entry->names, MAP_KEY), err));
    go_up(p);
    TRY(go_down(p, MAP_VALUE, err));
    TRY(add_item(p, d, &entry->children.items[MAP_VALUE], err));
    go_up(p);
    return RECUT_OK;
}

/* The main table keeps the name of the parent's column free too, so that it means one thing everywhere. */
static recut_status add_ids(planner *p, draft *d, recut_error *err) {
    static const data_type id_type = {.kind = TYPE_INT64};
    const size_t id_count = p->related->tables.items[d->index].id_count;
    for (size_t i = 0; i < COUNT_OF(id_names); i++) {
        TRY(i < id_count ? add_column(p, d, &id_type, slice_of(id_names[i]), err)
                         : column_names_add(&d->names, slice_of(id_names[i]), err));
    }
    return RECUT_OK;
}

static recut_status settle_columns(const draft *d, name_list *names, related_table *t, recut_error *err) {
    TRY(related_names_make_distinct(&d->names, names, err));
    t->columns.kind = TYPE_STRUCT;
    for (size_t i = 0; i < ARRAY_COUNT(d->types); i++) {
        const size_t unused_names = i < t->id_count ? 0 : COUNT_OF(id_names) - t->id_count;
        data_type *flat = NULL;
        TRY(type_add_child(&t->columns, name_at(names, i + unused_names), &flat, err));
        TRY(type_copy(d->types.items[i], flat, err));
        TRY(ARRAY_APPEND(t->all, &i, err));
    }
    return RECUT_OK;
}

static recut_status add_table(planner *p, const data_type *rows, bool are_entries, size_t parent, slice name,
                              recut_error *err) {
    draft d = {.index = ARRAY_COUNT(p->related->tables), .name = name};
    const bool is_main = d.index == 0;
    if (d.index == MOST_RELATED_TABLES) {
        return FAIL_AS(err, TOO_MANY_TABLES, NULL, MOST_RELATED_TABLES);
    }
    TRY(related_names_add_stem(&p->stems, is_main ? slice_of("main") : name, err));
    TRY(ARRAY_APPEND(p->related->tables, (&(related_table){.id_count = is_main ? 1 : 2, .parent = parent}),
                     err));
    recut_status status = add_ids(p, &d, err);
    if (status == RECUT_OK) {
        status = is_main       ? add_members(p, &d, rows, name, err)
                 : are_entries ? add_entry(p, &d, rows, err)
                               : add_item(p, &d, rows, err);
    }
    name_list names = {0};
    status =
        status == RECUT_OK ? settle_columns(&d, &names, &p->related->tables.items[d.index], err) : status;
    name_list_free(&names);
    column_names_free(&d.names);
    buffer_free(&d.types.bytes);
    return status;
}

recut_status related_tables_make(const data_type *nested, related_tables *related, recut_error *err) {
    planner p = {.related = related};
    recut_status status = add_table(&p, nested, false, 0, slice_of(""), err);
    status = status == RECUT_OK ? related_names_make_distinct(&p.stems, &related->names, err) : status;
    column_names_free(&p.stems);
    buffer_free(&p.here.bytes);
    return status;
}

void related_tables_free(related_tables *related) {
    for (size_t i = 0; i < ARRAY_COUNT(related->tables); i++) {
        related_table *t = &related->tables.items[i];
        for (size_t j = 0; j < ARRAY_COUNT(t->sources); j++) {
            buffer_free(&t->sources.items[j].bytes);
        }
        buffer_free(&t->sources.bytes);
        buffer_free(&t->all.bytes);
        type_free(&t->columns);
    }
    buffer_free(&related->tables.bytes);
    name_list_free(&related->names);
    *related = (related_tables){0};
}

static recut_status describe_table(const related_table *t, buffer *out, recut_error *err) {
    for (size_t i = 0; i < type_child_count(&t->columns); i++) {
        const column_path *path = &t->sources.items[i];
        TRY(buffer_append(out, i == 0 ? "{" : ",", 1, err));
        TRY(json_append_string(out, name_at(&t->columns.names, i), err));
        TRY(buffer_printf(out, err, ":["));
        for (size_t level = 0; level < ARRAY_COUNT(*path); level++) {
            TRY(buffer_printf(out, err, "%s%" PRIu32, level > 0 ? "," : "", path->items[level]));
        }
        TRY(buffer_printf(out, err, "]"));
    }
    return buffer_printf(out, err, "}");
}

recut_status related_tables_describe(const related_tables *related, buffer *out, recut_error *err) {
    for (size_t i = 0; i < related->names.count; i++) {
        TRY(buffer_append(out, i == 0 ? "{" : ",", 1, err));
        TRY(json_append_string(out, name_at(&related->names, i), err));
        TRY(buffer_printf(out, err, ":"));
        TRY(describe_table(&related->tables.items[i], out, err));
    }
    return buffer_printf(out, err, "}");
}
