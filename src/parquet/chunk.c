#include "parquet/chunk.h"

#include "base/os.h"
#include "parquet/rle.h"

/* A page ends with the row that brings it to this. */
#define PAGE_WEIGHT MIB

/* The page of a dictionary goes first, and any other last. */
static recut_status add_page(const chunk_filler *f, page_kind kind, column_chunk *chunk, page **added,
                             recut_error *err) {
    page *p = *added = os_calloc(1, sizeof *p);
    if (p == NULL) {
        return FAIL_MEMORY(err);
    }
    *p = (page){.leaf = f->leaf, .kind = kind};
    if (kind == PAGE_OF_ENTRIES) {
        p->next = chunk->first;
        chunk->first = p;
    } else {
        *(chunk->last != NULL ? &chunk->last->next : &chunk->first) = p;
        chunk->last = p;
    }
    return RECUT_OK;
}

/* The next page is likely to be much like this one, and a buffer that grows may be copied. */
static recut_status hand_over(buffer *from, buffer *to, bool expects_more, recut_error *err) {
    *to = *from;
    *from = (buffer){0};
    return expects_more && to->length > 0 ? buffer_reserve(from, to->length + to->length / 8, err) : RECUT_OK;
}

static recut_status decide(chunk_filler *f, column_chunk *chunk, chunk_scratch *s, recut_error *err) {
    const bool pays = dictionary_pays(&f->dictionary);
    f->is_decided = true;
    if (!pays) {
        dictionary_free(&f->dictionary);
        f->dictionary.is_closed = true;
    }
    for (page *p = chunk->first; p != NULL; p = p->next) {
        p->kind = pays ? p->kind : PAGE_OF_VALUES;
        buffer_free(p->kind == PAGE_OF_INDEXES ? &p->content.values : &p->content.indexes);
        TRY(ARRAY_APPEND(s->closed, &p, err));
    }
    return RECUT_OK;
}

static recut_status close_page(chunk_filler *f, column_chunk *chunk, bool expects_more, chunk_scratch *s,
                               recut_error *err) {
    page_content *open = &f->open;
    dictionary *d = &f->dictionary;
    page *p = NULL;
    TRY(add_page(f, PAGE_OF_VALUES, chunk, &p, err));
    d->is_closed |= f->leaf->physical == PHYSICAL_BOOLEAN || leaf_is_numbered(f->leaf);
    TRY(d->is_closed ? RECUT_OK
                     : dictionary_encode(d, &open->values, open->value_count, f->leaf->width,
                                         f->dictionary_bytes, &p->content.indexes, err));
    p->kind = d->is_closed ? PAGE_OF_VALUES : PAGE_OF_INDEXES;
    p->index_bits = (uint8_t)bits_for(max_size(d->count, 1) - 1);
    p->content.value_count = open->value_count;
    open->value_count = f->open_weight = 0;
    if (p->kind == PAGE_OF_INDEXES && dictionary_pays(d)) {
        open->values.length = 0;
    } else {
        TRY(hand_over(&open->values, &p->content.values, expects_more, err));
    }
    TRY(hand_over(&open->definitions, &p->content.definitions, expects_more, err));
    TRY(hand_over(&open->repetitions, &p->content.repetitions, expects_more, err));
    if (f->is_decided) {
        return ARRAY_APPEND(s->closed, &p, err);
    }
    return d->is_closed || dictionary_pays(d) ? decide(f, chunk, s, err) : RECUT_OK;
}

recut_status chunk_add(chunk_filler *f, column_chunk *chunk, row_range rows, chunk_scratch *s,
                       recut_error *err) {
    while (rows.from < rows.to) {
        size_t weight = 0;
        size_t end = range_end_by_weight(NULL, f->leaf, rows, PAGE_WEIGHT - f->open_weight, &weight);
        const row_range part = {rows.column, rows.from, end};
        TRY(leaf_is_numbered(f->leaf) ? flatten_numbers(f->leaf, part, &f->numbered, &f->open, err)
                                      : flatten_rows(f->leaf, part, &f->open, &s->spare, err));
        f->open_weight += weight;
        TRY(f->open_weight >= PAGE_WEIGHT ? close_page(f, chunk, weight < 2 * PAGE_WEIGHT, s, err)
                                          : RECUT_OK);
        rows.from = end;
    }
    return RECUT_OK;
}

recut_status chunk_end(chunk_filler *f, column_chunk *chunk, chunk_scratch *s, recut_error *err) {
    TRY(f->open_weight > 0 ? close_page(f, chunk, false, s, err) : RECUT_OK);
    TRY(f->is_decided ? RECUT_OK : decide(f, chunk, s, err));
    if (f->dictionary.count > 0) {
        page *p = NULL;
        TRY(add_page(f, PAGE_OF_ENTRIES, chunk, &p, err));
        p->content.value_count = f->dictionary.count;
        TRY(hand_over(&f->dictionary.entries, &p->content.values, false, err));
        TRY(ARRAY_APPEND(s->closed, &p, err));
    }
    chunk_filler_free(f);
    return RECUT_OK;
}

void chunk_filler_free(chunk_filler *f) {
    page_content_free(&f->open);
    dictionary_free(&f->dictionary);
    f->is_decided = false;
}

void chunk_scratch_free(chunk_scratch *s) {
    buffer_free(&s->closed.bytes);
    buffer_free(&s->spare);
}
