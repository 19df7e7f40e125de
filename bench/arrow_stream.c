/* Usage: arrow_stream FILE
 * Infers a table, takes its batches and prints the number of rows. The command has no verb that does so, and
 * Python cannot be clocked. */
#include <inttypes.h>
#include <recut/table.h>
#include <stdbool.h>
#include <stdio.h>

static bool count_rows(struct ArrowArrayStream *rows, int64_t *count) {
    struct ArrowArray batch;
    while (rows->get_next(rows, &batch) == 0) {
        if (batch.release == NULL) {
            return true;
        }
        *count += batch.length;
        batch.release(&batch);
    }
    return false;
}

int main(int argc, char **argv) {
    recut_error error = {.text = "usage: arrow_stream FILE"};
    recut_source *source = recut_source_new();
    recut_table *table = NULL;
    struct ArrowArrayStream rows;
    int64_t count = 0;
    bool is_whole = false;
    if (argc == 2 && source != NULL && recut_source_add_path(source, argv[1], &error) == RECUT_OK &&
        recut_table_open(NULL, source, &table, &error) == RECUT_OK &&
        recut_table_stream(table, &rows, &error) == RECUT_OK) {
        is_whole = count_rows(&rows, &count);
        error = is_whole ? error : *recut_table_stream_error(&rows);
        rows.release(&rows);
    }
    recut_table_close(table);
    recut_source_free(source);
    if (!is_whole) {
        fprintf(stderr, "%s\n", error.text);
        return 1;
    }
    printf("%" PRId64 "\n", count);
    return 0;
}
