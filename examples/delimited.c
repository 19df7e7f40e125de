/* Records end in |-| and a newline, and may hold newlines. This job sorts them, each on one line.
 * Usage: delimited INPUT OUTPUT-DIRECTORY */
#include <recut/job.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Each thread has one, so the map function needs no lock and seldom allocates. */
typedef struct {
    char *bytes;
    size_t capacity;
} line_buffer;

static void free_line_buffer(void *state, void *context) {
    (void)context;
    free(((line_buffer *)state)->bytes);
}

/* With no output form set, RECORD is the file's own bytes, newlines and all. */
static recut_status map(recut_task *task, const recut_record *record, void *context) {
    (void)context;
    line_buffer *line = recut_task_state(task);
    if (record->length > line->capacity) {
        char *larger = realloc(line->bytes, 2 * record->length);
        if (larger == NULL) {
            return recut_task_fail(task, "out of memory");
        }
        *line = (line_buffer){larger, 2 * record->length};
    }
    size_t length = 0;
    for (size_t i = 0; i < record->length; i++) {
        if (record->bytes[i] != '\r') {
            line->bytes[length++] = (char)(record->bytes[i] == '\n' ? ' ' : record->bytes[i]);
        }
    }
    if (memchr(record->bytes, '\n', record->length) != NULL) {
        recut_task_count(task, "Export", "Records of several lines", 1);
    }
    return recut_task_emit(task, line->bytes, length, NULL, 0);
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: delimited INPUT OUTPUT-DIRECTORY\n");
        return 2;
    }
    recut_error error = {.text = "out of memory"};
    recut_job *job = NULL;
    recut_options *options = recut_options_new();
    int failed = options == NULL || recut_options_set(options, "record-delimiter", "|-|\\n", &error) ||
                 recut_options_set(options, "output", argv[2], &error) ||
                 recut_job_new(options, &job, &error) || recut_job_add_input(job, argv[1], &error);
    if (!failed) {
        recut_job_set_map(job, map, NULL);
        recut_job_set_thread_state(job, sizeof(line_buffer), free_line_buffer, NULL);
        failed = recut_job_run(job, &error) != RECUT_OK;
    }
    if (failed) {
        fprintf(stderr, "delimited: %s\n", error.text);
    } else {
        printf("%" PRId64 " records, %" PRId64 " of several lines\n",
               recut_job_counter(job, "Map-Reduce Framework", "Map input records"),
               recut_job_counter(job, "Export", "Records of several lines"));
    }
    recut_job_free(job);
    recut_options_free(options);
    return failed ? 2 : 0;
}
