#include "hadoop_streaming/splits.h"

#include "base/escape.h"
#include "reader/input_set.h"
#include "source/file_facts.h"
#include "source/zip_archive.h"

#include <errno.h>
#include <stdlib.h>

enum { MOST_SPLITS = 1000000 };

static hadoop_split *last_split(const split_table *table) {
    return table->in_order.items + splits_count(table) - 1;
}

static recut_status add_split(split_table *table, size_t file, uint64_t start, uint64_t length, uint64_t end,
                              recut_error *err) {
    hadoop_split added = {file, {start, end, splits_count(table)}, length};
    if (added.bounds.number == MOST_SPLITS) {
        return FAIL(err, RECUT_LIMIT, "the job would have more than %d map tasks; make its splits larger",
                    MOST_SPLITS);
    }
    return ARRAY_APPEND(table->in_order, &added, err);
}

/* Hadoop chooses a codec by the suffix, and these have no magic number by which recut would notice. */
static recut_status check_codec(const char *path, recut_error *err) {
    static const char *const unread[] = {".snappy", ".lz4", ".lzo", ".lzo_deflate"};
    const char *suffix = strrchr(path, '.');
    for (size_t i = 0; suffix != NULL && i < COUNT_OF(unread); i++) {
        if (strcmp(suffix, unread[i]) == 0) {
            return FAIL(err, RECUT_USAGE,
                        "%s: cannot honour the codec of %s files; gzip, deflate, bzip2, zstd and xz are read",
                        ESCAPED(path), suffix);
        }
    }
    return RECUT_OK;
}

/* The local runner asks for one map, so the block size alone cuts a file. */
static recut_status split_size(const properties *p, const recut_options *options, uint64_t *size,
                               recut_error *err) {
    int64_t least = 0;
    int64_t block = 0;
    TRY(properties_number(p, "mapreduce.input.fileinputformat.split.minsize", 1, &least, err));
    TRY(properties_number(p, "fs.local.block.size", (int64_t)options->split_size, &block, err));
    block = block > least ? block : least;
    *size = block > 1 ? (uint64_t)block : 1;
    return RECUT_OK;
}

/* Hadoop gives a record to the split in which the terminator before it begins: OVERLAP is its length. */
static recut_status split_file(split_table *table, size_t file, const char *path, uint64_t size,
                               uint64_t overlap, recut_error *err) {
    file_facts about;
    if (!file_facts_of(path, &about)) {
        return FAIL_OS(err, errno, "%s", ESCAPED(path));
    }
    uint64_t length = about.size;
    uint64_t start = 0;
    for (; codec_of_path(path) == CODEC_NONE && (double)(length - start) / (double)size > 1.1;
         start += size) {
        TRY(add_split(table, file, start, size, start + size + overlap, err));
    }
    return add_split(table, file, start, length - start, UINT64_MAX, err);
}

static recut_status split_by_size(const settings *s, const properties *p, const recut_options *options,
                                  const words *files, split_table *table, recut_error *err) {
    uint64_t size = 0;
    TRY(split_size(p, options, &size, err));
    uint64_t overlap = settings_read_as_hadoop(s) ? max_size(options->record_delimiter.length, 1) : 0;
    for (size_t file = 0; file < words_count(files); file++) {
        TRY(split_file(table, file, words_array(files)[file], size, overlap, err));
    }
    return RECUT_OK;
}

typedef struct {
    split_table *table;
    uint64_t per_split;
} line_count;

/* NLineInputFormat draws every bound but the file's start one byte early. */
static void end_split_at(const split_table *table, uint64_t offset) {
    last_split(table)->length = offset - 1 - last_split(table)->bounds.start;
}

static recut_status count_lines(void *context, const batch *b, void *scratch, recut_error *err) {
    (void)scratch;
    const line_count *count = context;
    uint64_t before = b->start.number - 1;
    for (uint64_t i = (count->per_split - before % count->per_split) % count->per_split; i < b->count;
         i += count->per_split) {
        uint64_t offset = b->start.offset + b->spans[i].begin;
        if (before + i > 0) {
            end_split_at(count->table, offset);
            last_split(count->table)->bounds.end = offset;
        }
        TRY(add_split(count->table, b->input->ordinal, before + i > 0 ? offset - 1 : 0, 0, UINT64_MAX, err));
    }
    if (b->last && before + b->count > 0) {
        end_split_at(count->table, b->start.offset + b->length);
    }
    return RECUT_OK;
}

static recut_status split_by_lines(const settings *s, const recut_options *options, const words *files,
                                   split_table *table, recut_error *err) {
    for (size_t file = 0; file < words_count(files); file++) {
        if (file_is_read_once(words_array(files)[file])) {
            return FAIL(err, RECUT_USAGE, "%s: NLineInputFormat reads its input twice, so it needs a file",
                        ESCAPED(words_array(files)[file]));
        }
    }
    line_count count = {table, (uint64_t)s->lines_per_map};
    input_set in = {0};
    recut_status status =
        input_set_open(options, (const char *const *)words_array(files), words_count(files), &in, err);
    if (status == RECUT_OK) {
        input_set unheard = in;
        unheard.config = read_config_for_rereading(&in.config);
        status = input_set_read(&unheard, &(consumer){.context = &count, .commit = count_lines}, err);
    }
    input_set_close(&in);
    return status;
}

static int compare_largest_first(const void *left, const void *right) {
    const hadoop_split *a = left;
    const hadoop_split *b = right;
    return a->length != b->length ? (a->length > b->length ? -1 : 1)
                                  : (a->bounds.number < b->bounds.number ? -1 : 1);
}

static recut_status number_splits(split_table *table, recut_error *err) {
    TRY(buffer_append(&table->by_number.bytes, table->in_order.bytes.data, table->in_order.bytes.length,
                      err));
    hadoop_split *ranked = table->by_number.items;
    qsort(ranked, splits_count(table), sizeof *ranked, compare_largest_first);
    for (size_t rank = 0; rank < splits_count(table); rank++) {
        table->in_order.items[ranked[rank].bounds.number].bounds.number = rank;
        ranked[rank].bounds.number = rank;
    }
    return RECUT_OK;
}

recut_status splits_make(const settings *s, const properties *p, const recut_options *options,
                         const words *files, split_table *table, recut_error *err) {
    for (size_t file = 0; file < words_count(files); file++) {
        const char *path = words_array(files)[file];
        if (zip_archive_length(path) > 0) {
            return FAIL(err, RECUT_USAGE,
                        "%s: Hadoop does not read a zip archive; unpack it, or use recut run", ESCAPED(path));
        }
        TRY(check_codec(path, err));
    }
    if (words_count(files) > 0) {
        TRY(s->format == FORMAT_N_LINE ? split_by_lines(s, options, files, table, err)
                                       : split_by_size(s, p, options, files, table, err));
    }
    return number_splits(table, err);
}

void splits_place(split_table *table, size_t file, uint64_t offset, split_bounds *bounds) {
    const hadoop_split *splits = table->in_order.items;
    while (table->placed + 1 < splits_count(table) &&
           (splits[table->placed].file < file || splits[table->placed].bounds.end <= offset)) {
        table->placed++;
    }
    *bounds = splits[table->placed].bounds;
}

void splits_free(split_table *table) {
    buffer_free(&table->in_order.bytes);
    buffer_free(&table->by_number.bytes);
}
