/* recut: the fields of records as typed columns, handed over through Arrow's C interfaces. */
#ifndef RECUT_TABLE_H
#define RECUT_TABLE_H

#include <recut/source.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Arrow's specification fixes these structures and their guards, so that any Arrow header may be included
 * too. */
#ifndef ARROW_C_DATA_INTERFACE
#define ARROW_C_DATA_INTERFACE

#define ARROW_FLAG_DICTIONARY_ORDERED 1
#define ARROW_FLAG_NULLABLE 2
#define ARROW_FLAG_MAP_KEYS_SORTED 4

struct ArrowSchema {
    const char *format;
    const char *name;
    const char *metadata;
    int64_t flags;
    int64_t n_children;
    struct ArrowSchema **children;
    struct ArrowSchema *dictionary;
    void (*release)(struct ArrowSchema *);
    void *private_data;
};

struct ArrowArray {
    int64_t length;
    int64_t null_count;
    int64_t offset;
    int64_t n_buffers;
    int64_t n_children;
    const void **buffers;
    struct ArrowArray **children;
    struct ArrowArray *dictionary;
    void (*release)(struct ArrowArray *);
    void *private_data;
};

#endif

#ifndef ARROW_C_STREAM_INTERFACE
#define ARROW_C_STREAM_INTERFACE

struct ArrowArrayStream {
    int (*get_schema)(struct ArrowArrayStream *, struct ArrowSchema *);
    int (*get_next)(struct ArrowArrayStream *, struct ArrowArray *);
    const char *(*get_last_error)(struct ArrowArrayStream *);
    void (*release)(struct ArrowArrayStream *);
    void *private_data;
};

#endif

/* An input and the types of its columns. Threads may share one. */
typedef struct recut_table recut_table;

/* Settles the columns. That reads all of SOURCE, or the start of a pipe, unless "schema" or "types" leaves
 * nothing to infer. Where no option or extension chooses the framing, it takes the one that recut_inspect is
 * sure of, or fails. OPTIONS may be NULL. On failure *TABLE is NULL. */
RECUT_API recut_status recut_table_open(const recut_options *options, recut_source *source,
                                        recut_table **table, recut_error *error);

/* The same, but input that cannot be read twice is kept whole in a temporary file. So its types too come from
 * every value, and not only from its first 32M. */
RECUT_API recut_status recut_table_open_spooled(const recut_options *options, recut_source *source,
                                                recut_table **table, recut_error *error);

/* As recut_table_open, for a caller that will hold all the rows at once. Where it can, it builds them while
 * it infers, and so reads SOURCE once. The first stream of *TABLE then gives those rows, and the reading's
 * warnings come during this call. Types, rows and failures are those of recut_table_open. */
RECUT_API recut_status recut_table_load(const recut_options *options, recut_source *source,
                                        recut_table **table, recut_error *error);

/* Makes a table of the COUNT columns of TABLE that have these NAMES, in that order. It reads nothing, and its
 * streams build no other column. So a misfit in another is not seen, unless "rejects" is set: the rows are
 * then the same for any choice. With a COUNT of 0 the batches only count rows. Close each table, in any
 * order. On failure *SELECTED is NULL. */
RECUT_API recut_status recut_table_select(recut_table *table, const char *const *names, size_t count,
                                          recut_table **selected, recut_error *error);

/* Makes a table of the first COUNT rows of TABLE, likewise. Its streams stop reading there, so they meet no
 * later fault; and if they do stop, they write no file of rejects. */
RECUT_API recut_status recut_table_head(recut_table *table, uint64_t count, recut_table **head,
                                        recut_error *error);

/* Gives the schema file that pins the columns, as a string for the caller to free(). The option "schema"
 * takes such a text as well as a path. On failure *TEXT is NULL. */
RECUT_API recut_status recut_table_schema_text(const recut_table *table, char **text, recut_error *error);

/* Fills in a struct type whose children are the columns. The caller releases it. */
RECUT_API recut_status recut_table_schema(const recut_table *table, struct ArrowSchema *schema,
                                          recut_error *error);

/* Fills in a stream of all the rows, which starts to read at its first get_next. The caller releases it, at
 * any point. It may outlive TABLE, and its batches may outlive both. Of input that cannot be read twice,
 * only one stream gives rows. */
RECUT_API recut_status recut_table_stream(recut_table *table, struct ArrowArrayStream *rows,
                                          recut_error *error);

/* Why the last call on ROWS failed, or NULL if it did not. It lasts until the next. ROWS comes from
 * recut_table_stream, and has not been released. */
RECUT_API const recut_error *recut_table_stream_error(const struct ArrowArrayStream *rows);

/* Writes the table of SOURCE as a Parquet file, which appears at PATH only when it is complete. It usually
 * reads SOURCE once. Input that cannot be read twice is kept in a temporary file, so its types too come from
 * every value. COMPRESSION is "zstd", "gzip" or "none"; NULL is "zstd". OPTIONS may be NULL. */
RECUT_API recut_status recut_write_parquet(const recut_options *options, recut_source *source,
                                           const char *path, const char *compression, recut_error *error);

/* The same for a table that is open, or a selection of its columns. It reads the rows as a stream does. */
RECUT_API recut_status recut_table_write_parquet(recut_table *table, const char *path,
                                                 const char *compression, recut_error *error);

/* Writes the table of SOURCE as related flat tables: "main" for the records, and one for each list or map.
 * Each row has "_id", and each row of a list has "_parent". DIRECTORY must not exist, and appears only when
 * it is complete. FORM is "parquet", "csv", "tsv" or "excel"; NULL is "parquet". The rest is as for
 * recut_write_parquet, but text is compressed only if that is asked for. */
RECUT_API recut_status recut_write_tables(const recut_options *options, recut_source *source,
                                          const char *directory, const char *form, const char *compression,
                                          recut_error *error);

/* Says where those tables lie in the batches of TABLE, as a string of JSON for the caller to free():
 * {"main":{"_id":[],"id":[0]},"tags":{"_id":[1,0],"_parent":[1,0],"value":[1,0]}}. Each column has the
 * indexes of the children that lead to its values, or to the items that it numbers. On failure *JSON is NULL.
 */
RECUT_API recut_status recut_table_related_layout(const recut_table *table, char **json, recut_error *error);

RECUT_API void recut_table_close(recut_table *table);

#ifdef __cplusplus
}
#endif

#endif
