#include "job/environment.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

typedef struct {
    const char *name, *old_name; /* Hadoop sets both */
    const char *value;           /* NULL if the task has none */
} variable;

typedef struct {
    char text[24];
} number_text;

static number_text spelled(uint64_t number) {
    number_text result;
    snprintf(result.text, sizeof result.text, "%" PRIu64, number);
    return result;
}

static recut_status add_entry(buffer *entries, const char *name, const char *value, recut_error *err) {
    return value != NULL ? buffer_printf(entries, err, "%s=%s%c", name, value, '\0') : RECUT_OK;
}

static recut_status describe_task(const job_plan *plan, const task_identity *who, buffer *entries,
                                  recut_error *err) {
    bool maps = who->step != STEP_REDUCE;
    char job_id[64];
    char task_id[96];
    char attempt_id[128];
    snprintf(job_id, sizeof job_id, "job_local%d_0001", (int)getpid());
    snprintf(task_id, sizeof task_id, "task%s_%c_%06" PRIu64, job_id + strlen("job"), maps ? 'm' : 'r',
             who->number);
    snprintf(attempt_id, sizeof attempt_id, "attempt%s_0", task_id + strlen("task"));
    number_text number = spelled(who->number);
    number_text reducers = spelled(plan->options->reducers);
    number_text start = spelled(who->bounds.start);
    number_text length = spelled(who->bounds.end - who->bounds.start);
    const variable variables[] = {
        {"mapreduce_job_id", "mapred_job_id", job_id},
        {"mapreduce_job_reduces", "mapred_reduce_tasks", reducers.text},
        {"mapreduce_task_id", "mapred_tip_id", task_id},
        {"mapreduce_task_attempt_id", "mapred_task_id", attempt_id},
        {"mapreduce_task_partition", "mapred_task_partition", number.text},
        {"mapreduce_task_ismap", "mapred_task_is_map", maps ? "true" : "false"},
        {"mapreduce_map_input_file", "map_input_file", maps ? who->input->name : NULL},
        {"mapreduce_map_input_start", "map_input_start", maps ? start.text : NULL},
        {"mapreduce_map_input_length", "map_input_length", maps ? length.text : NULL},
    };
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        TRY(add_entry(entries, variables[i].name, variables[i].value, err));
        TRY(add_entry(entries, variables[i].old_name, variables[i].value, err));
    }
    return RECUT_OK;
}

static recut_status set_entry(buffer *vector, char *entry, recut_error *err) {
    char **entries = (char **)vector->data;
    size_t name_length = strcspn(entry, "=") + 1;
    for (size_t i = 0; i < vector->length / sizeof(char *); i++) {
        if (strncmp(entries[i], entry, name_length) == 0) {
            entries[i] = entry;
            return RECUT_OK;
        }
    }
    return buffer_append(vector, &entry, sizeof(char *), err);
}

recut_status environment_make(const job_plan *plan, const task_identity *who, environment *e,
                              recut_error *err) {
    TRY(describe_task(plan, who, &e->entries, err));
    if (plan->add_environment != NULL) {
        TRY(plan->add_environment(plan->context, who, &e->entries, err));
    }
    return environment_inherit(e, err);
}

recut_status environment_inherit(environment *e, recut_error *err) {
    for (char **inherited = environ; inherited != NULL && *inherited != NULL; inherited++) {
        TRY(buffer_append(&e->vector, inherited, sizeof(char *), err));
    }
    char *text = (char *)e->entries.data;
    for (size_t at = 0; at < e->entries.length; at += strlen(text + at) + 1) {
        TRY(set_entry(&e->vector, text + at, err));
    }
    const char *end = NULL;
    return buffer_append(&e->vector, &end, sizeof(char *), err);
}

void environment_free(environment *e) {
    buffer_free(&e->entries);
    buffer_free(&e->vector);
}
