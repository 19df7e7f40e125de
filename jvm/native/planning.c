/* The planner of one file. Java sees its tasks and splits only as bytes to carry. */
#include "session.h"

#include "base/os.h"
#include "plan/planner.h"

#include <stdlib.h>

typedef struct {
    session session;
    cut_planner *planner;
    uint64_t file_size;
    plan_task *tasks;
    size_t count;
} planning;

static void close_planner(JNIEnv *env, jclass owner, jlong handle) {
    (void)env;
    (void)owner;
    planning *p = bridge_object(handle);
    cut_planner_close(p->planner);
    session_close(&p->session);
    free(p);
}

static plan_purpose purpose_of_form(const form *f) {
    plan_purpose purpose = PLAN_FOR_RECORDS;
    for (size_t i = 0; i < f->with_count; i++) {
        if (f->with[i] == WITH_LINE || f->with[i] == WITH_NUMBER) {
            return PLAN_FOR_PLACES;
        }
        purpose = f->with[i] == WITH_OFFSET ? PLAN_FOR_OFFSETS : purpose;
    }
    return purpose;
}

static recut_status start(JNIEnv *env, planning *p, plan_request request, jbyteArray index,
                          recut_error *err) {
    buffer stored = {0};
    if (index != NULL) {
        TRY(bridge_take(env, index, &stored, err));
    }
    request.name = session_file_name(&p->session);
    plan_purpose shown = purpose_of_form(&p->session.form);
    request.purpose = shown > request.purpose ? shown : request.purpose;
    request.index = buffer_slice(&stored);
    if (request.purpose == PLAN_FOR_INDEX) {
        request.split_size = cut_planner_index_interval(p->session.options, request.file_size);
    }
    recut_status status = cut_planner_open(&p->session.config, &request, &p->planner, err);
    buffer_free(&stored);
    return status;
}

static jlong open_planner(JNIEnv *env, jclass owner, jbyteArray settings, jbyteArray name, jlong size,
                          jlong modified_ms, jlong split_size, jint purpose, jbyteArray index) {
    recut_error err;
    planning *p = os_calloc(1, sizeof *p);
    if (p == NULL) {
        bridge_settle(env, FAIL_MEMORY(&err), &err, NULL);
        return 0;
    }
    p->file_size = (uint64_t)size;
    plan_request request = {.file_size = p->file_size,
                            .modified_ms = modified_ms < 0 ? INDEX_ANY_TIME : (uint64_t)modified_ms,
                            .split_size = (uint64_t)split_size,
                            .purpose = (plan_purpose)purpose};
    recut_status status = session_open(env, settings, name, &p->session, &err);
    if (status == RECUT_OK) {
        status = start(env, p, request, index, &err);
    }
    if (!session_settle(env, &p->session, status, &err, NULL)) {
        close_planner(env, owner, bridge_handle(p));
        return 0;
    }
    return bridge_handle(p);
}

static jint next_round(JNIEnv *env, jclass owner, jlong handle) {
    (void)owner;
    planning *p = bridge_object(handle);
    recut_error err;
    p->count = 0;
    session_settle(env, &p->session, cut_planner_next_round(p->planner, &p->tasks, &p->count, &err), &err,
                   NULL);
    return (jint)p->count;
}

static void set_place(JNIEnv *env, uint64_t offset, uint64_t length, jlongArray place) {
    const jlong values[] = {(jlong)offset, (jlong)length};
    (*env)->SetLongArrayRegion(env, place, 0, COUNT_OF(values), values);
}

static jbyteArray get_plan_task(JNIEnv *env, jclass owner, jlong handle, jint which, jlongArray place) {
    (void)owner;
    const planning *p = bridge_object(handle);
    const plan_task *task = &p->tasks[which];
    set_place(env, checkpoint_address(&task->from), plan_task_cost(task, p->file_size), place);
    return bridge_give_wire(env, task, sizeof *task, (slice){0});
}

static void return_plan_task(JNIEnv *env, jclass owner, jlong handle, jint which, jbyteArray done) {
    (void)owner;
    const planning *p = bridge_object(handle);
    recut_error err;
    bridge_settle(env, bridge_take_task(env, done, &p->tasks[which], &err), &err, NULL);
}

static jint split_count(JNIEnv *env, jclass owner, jlong handle) {
    (void)env;
    (void)owner;
    const planning *p = bridge_object(handle);
    return (jint)cut_planner_split_count(p->planner);
}

static jboolean has_offsets(JNIEnv *env, jclass owner, jlong handle) {
    (void)env;
    (void)owner;
    const planning *p = bridge_object(handle);
    return cut_planner_split_count(p->planner) == 0 ||
           !cut_planner_split(p->planner, 0, &(slice){0}).unplaced;
}

static jbyteArray get_split(JNIEnv *env, jclass owner, jlong handle, jint which, jlongArray place) {
    (void)owner;
    const planning *p = bridge_object(handle);
    slice window = {0};
    input_split split = cut_planner_split(p->planner, (size_t)which, &window);
    uint64_t start = which == 0 ? 0 : checkpoint_address(&split.from);
    set_place(env, start, min_size(checkpoint_address(&split.to), p->file_size) - start, place);
    return bridge_give_wire(env, &split, sizeof split, window);
}

static jbyteArray encode_index(JNIEnv *env, jclass owner, jlong handle) {
    (void)owner;
    const planning *p = bridge_object(handle);
    if (cut_planner_met_damage(p->planner)) {
        return NULL;
    }
    recut_error err;
    buffer stored = {0};
    recut_status status = index_encode(cut_planner_index(p->planner), &stored, &err);
    jbyteArray given =
        bridge_settle(env, status, &err, NULL) ? bridge_give(env, buffer_slice(&stored)) : NULL;
    buffer_free(&stored);
    return given;
}

const native_method planning_methods[] = {NATIVE_METHOD("openPlanner", "([B[BJJJI[B)J", open_planner),
                                          NATIVE_METHOD("nextRound", "(J)I", next_round),
                                          NATIVE_METHOD("planTask", "(JI[J)[B", get_plan_task),
                                          NATIVE_METHOD("returnPlanTask", "(JI[B)V", return_plan_task),
                                          NATIVE_METHOD("splitCount", "(J)I", split_count),
                                          NATIVE_METHOD("hasOffsets", "(J)Z", has_offsets),
                                          NATIVE_METHOD("split", "(JI[J)[B", get_split),
                                          NATIVE_METHOD("encodeIndex", "(J)[B", encode_index),
                                          NATIVE_METHOD("closePlanner", "(J)V", close_planner),
                                          {0}};
