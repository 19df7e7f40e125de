/* Five lines make one map call. Usage: five_lines INPUT OUTPUT-DIRECTORY */
#include <recut/job.h>

#include <inttypes.h>
#include <stdio.h>

/* The option "join" has put the record on one line, which becomes a key without a value. */
static recut_status map(recut_task *task, const recut_record *record, void *context) {
    (void)context;
    return recut_task_emit(task, record->bytes, record->length, NULL, 0);
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: five_lines INPUT OUTPUT-DIRECTORY\n");
        return 2;
    }
    recut_error error = {.text = "out of memory"};
    recut_job *job = NULL;
    recut_options *options = recut_options_new();
    int failed = options == NULL || recut_options_set(options, "lines", "5", &error) ||
                 recut_options_set(options, "join", "", &error) ||
                 recut_options_set(options, "output", argv[2], &error) ||
                 recut_job_new(options, &job, &error) || recut_job_add_input(job, argv[1], &error);
    if (!failed) {
        recut_job_set_map(job, map, NULL);
        failed = recut_job_run(job, &error) != RECUT_OK;
    }
    if (failed) {
        fprintf(stderr, "five_lines: %s\n", error.text);
    } else {
        printf("%" PRId64 " map calls\n",
               recut_job_counter(job, "Map-Reduce Framework", "Map input records"));
    }
    recut_job_free(job);
    recut_options_free(options);
    return failed ? 2 : 0;
}
