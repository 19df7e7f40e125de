#include "parquet/file_set.h"

#include "base/os.h"

#include <stdlib.h>

/* The files share this. */
#define HELD_FOOTERS_BYTES (2 * MIB)

typedef struct member_file {
    parquet_schema flat; /* of a related table */
    size_t first_leaf;
    parquet_file file;
} member_file;

static recut_status add_related_leaves(parquet_schema *all, const related_table *t, member_file *m,
                                       recut_error *err) {
    TRY(parquet_schema_make(&t->columns, &t->all, &m->flat, err));
    m->first_leaf = ARRAY_COUNT(all->leaves);
    all->elements += m->flat.elements;
    for (size_t i = 0; i < ARRAY_COUNT(m->flat.leaves); i++) {
        parquet_leaf leaf = m->flat.leaves.items[i];
        leaf.content = i >= t->id_count ? LEAF_OF_ITEMS : i == RELATED_ID ? LEAF_OF_IDS : LEAF_OF_PARENTS;
        TRY(parquet_schema_add_leaf(all, leaf, &t->sources.items[i], err));
    }
    return RECUT_OK;
}

recut_status parquet_file_set_open(parquet_file_set *set, const parquet_plan *plan, recut_error *err) {
    const related_tables *related = plan->related;
    const size_t count = related != NULL ? related->names.count : 1;
    set->plan = *plan;
    set->schema.table = plan->table;
    set->spilled_footers.folder = plan->tmp;
    if ((set->members = os_calloc(count, sizeof *set->members)) == NULL) {
        return FAIL_MEMORY(err);
    }
    set->count = count;
    for (size_t i = 0; i < count; i++) {
        member_file *m = &set->members[i];
        m->file = (parquet_file){plan->out, related != NULL ? &m->flat : &set->schema, plan->compression,
                                 &set->spilled_footers, .most_held = HELD_FOOTERS_BYTES / count};
        TRY(related != NULL ? add_related_leaves(&set->schema, &related->tables.items[i], m, err)
                            : parquet_schema_make(plan->table, plan->wanted, &set->schema, err));
    }
    return RECUT_OK;
}

static size_t level_count(const column_chunk *chunk) {
    size_t count = 0;
    for (const page *p = chunk->first; p != NULL; p = p->next) {
        count += p->level_count;
    }
    return count;
}

static recut_status add_related_group(parquet_file_set *set, size_t index, const column_chunk *chunks,
                                      recut_error *err) {
    parquet_file *f = &set->members[index].file;
    const size_t rows = level_count(&chunks[RELATED_ID]);
    if (rows == 0) {
        return RECUT_OK;
    }
    TRY(part_files_resume(set->plan.files, index, &f->out, err));
    return sink_suspend(f->out, parquet_file_add_group(f, chunks, rows, err), err);
}

recut_status parquet_file_set_add_group(parquet_file_set *set, const column_chunk *chunks, size_t rows,
                                        recut_error *err) {
    if (set->plan.related == NULL) {
        return parquet_file_add_group(&set->members->file, chunks, rows, err);
    }
    for (size_t i = 0; i < set->count; i++) {
        TRY(add_related_group(set, i, chunks + set->members[i].first_leaf, err));
    }
    return RECUT_OK;
}

recut_status parquet_file_set_end(parquet_file_set *set, recut_error *err) {
    if (set->plan.related == NULL) {
        return parquet_file_end(&set->members->file, err);
    }
    for (size_t i = 0; i < set->count; i++) {
        parquet_file *f = &set->members[i].file;
        TRY(part_files_resume(set->plan.files, i, &f->out, err));
        TRY(sink_suspend(f->out, parquet_file_end(f, err), err));
    }
    return RECUT_OK;
}

void parquet_file_set_free(parquet_file_set *set) {
    for (size_t i = 0; i < set->count; i++) {
        parquet_file_free(&set->members[i].file);
        parquet_schema_free(&set->members[i].flat);
    }
    free(set->members);
    parquet_schema_free(&set->schema);
    temp_file_close(&set->spilled_footers);
}
