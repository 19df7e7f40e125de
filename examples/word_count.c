/* Counts words, with a combiner. Usage: word_count INPUT... */
#include <recut/job.h>

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* Values are any bytes, so counts travel as integers. A failed emit fails the job without being checked. */
static recut_status map(recut_task *task, const recut_record *record, void *context) {
    (void)context;
    const uint64_t one = 1;
    size_t start = 0;
    for (size_t at = 0; at <= record->length; at++) {
        if (at == record->length || isspace((unsigned char)record->bytes[at])) {
            if (at > start) {
                recut_task_emit(task, record->bytes + start, at - start, &one, sizeof one);
            }
            start = at + 1;
        }
    }
    return RECUT_OK;
}

static uint64_t sum_of_values(recut_task *task) {
    uint64_t sum = 0;
    const char *value = NULL;
    size_t length = 0;
    while (recut_task_next_value(task, &value, &length) == RECUT_OK) {
        uint64_t count = 0;
        memcpy(&count, value, sizeof count); /* a value need not be aligned */
        sum += count;
    }
    return sum;
}

static recut_status combine(recut_task *task, const char *word, size_t length, void *context) {
    (void)context;
    uint64_t sum = sum_of_values(task);
    return recut_task_emit(task, word, length, &sum, sizeof sum);
}

static recut_status reduce(recut_task *task, const char *word, size_t length, void *context) {
    (void)context;
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRIu64, sum_of_values(task));
    return recut_task_emit(task, word, length, digits, strlen(digits));
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fprintf(stderr, "usage: word_count INPUT...\n");
        return 2;
    }
    recut_error error;
    recut_job *job = NULL;
    recut_status status = recut_job_new(NULL, &job, &error);
    for (int i = 1; status == RECUT_OK && i < argc; i++) {
        status = recut_job_add_input(job, argv[i], &error);
    }
    if (status == RECUT_OK) {
        recut_job_set_map(job, map, NULL);
        recut_job_set_combine(job, combine, NULL);
        recut_job_set_reduce(job, reduce, NULL);
        status = recut_job_run(job, &error);
    }
    recut_job_free(job);
    if (status != RECUT_OK) {
        fprintf(stderr, "word_count: %s\n", error.text);
        return 2;
    }
    return 0;
}
