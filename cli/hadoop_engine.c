#include "hadoop_engine.h"

#include "base/escape.h"
#include "base/platform/process.h"
#include "sink/sink.h"
#include "source/file.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

/* From the folder of this program: as installed, and as built. */
static const char *const jar_places[] = {"../share/recut/recut.jar", "../jvm/target/recut.jar"};

static recut_status find_jar(buffer *jar, recut_error *err) {
    const char *chosen = getenv("RECUT_JAR");
    if (chosen != NULL && chosen[0] != '\0') {
        if (access(chosen, R_OK) != 0) {
            return FAIL_OS(err, errno, "cannot read RECUT_JAR, %s", ESCAPED(chosen));
        }
        return buffer_printf(jar, err, "%s", chosen);
    }
    char program[PATH_MAX];
    const char *slash = platform_program_path(program) ? strrchr(program, '/') : NULL;
    for (size_t i = 0; slash != NULL && i < COUNT_OF(jar_places); i++) {
        jar->length = 0;
        TRY(buffer_printf(jar, err, "%.*s/%s", (int)(slash - program), program, jar_places[i]));
        if (access(option_string(jar), R_OK) == 0) {
            return RECUT_OK;
        }
    }
    return FAIL(err, RECUT_USAGE,
                "--engine hadoop needs recut.jar, which is not installed\n"
                "  make it with `scripts/build jvm`, or set RECUT_JAR to where it is");
}

/* Appends NAME=VALUE and a NUL. The value is in hexadecimal, since the JVM decodes its arguments by the
 * locale and would lose bytes. */
static recut_status add_setting(buffer *words, const char *name, const char *value, recut_error *err) {
    TRY(buffer_printf(words, err, "%s=", name));
    for (; *value != '\0'; value++) {
        TRY(buffer_printf(words, err, "%02x", (uint8_t)*value));
    }
    return buffer_append(words, "", 1, err);
}

static recut_status add_settings(const invocation *call, buffer *words, recut_error *err) {
    for (flag_id id = 0; id < FLAG_KINDS; id++) {
        const flag *f = &flags[id];
        bool prints = id == FLAG_OUTPUT_FOLDER && is_standard_output(call->given[id]);
        if (call->given[id] != NULL && options_scope(f->name) != 0 && !prints) {
            TRY(add_setting(words, f->name, call->given[id], err));
        }
    }
    for (size_t i = 0; i < call->shipped_count; i++) {
        if (access(call->shipped[i], R_OK) != 0) {
            return FAIL_OS(err, errno, "cannot ship %s", ESCAPED(call->shipped[i]));
        }
        TRY(add_setting(words, "file", call->shipped[i], err));
    }
    bool reads_pipe = call->input_count == 0;
    for (size_t i = 0; i < call->input_count; i++) {
        reads_pipe |= is_standard_input(call->inputs[i]);
        TRY(add_setting(words, "input", call->inputs[i], err));
    }
    return reads_pipe ? FAIL(err, RECUT_USAGE,
                             "--engine hadoop cannot read standard input\n"
                             "  store it with `hadoop fs -put - PATH`, and name that")
                      : RECUT_OK;
}

static recut_status become_hadoop(const invocation *call, buffer *words, buffer *jar, buffer *vector,
                                  recut_error *err) {
    TRY(add_settings(call, words, err));
    TRY(find_jar(jar, err));
    const char *start[] = {"hadoop", "jar", option_string(jar), "run"};
    TRY(buffer_append(vector, start, sizeof start, err));
    for (size_t at = 0; at < words->length; at += strlen(option_string(words) + at) + 1) {
        const char *word = option_string(words) + at;
        TRY(buffer_append(vector, &word, sizeof word, err));
    }
    TRY(buffer_append(vector, &(char *){NULL}, sizeof(char *), err));
    execvp("hadoop", (char *const *)vector->data);
    if (errno != ENOENT) {
        return FAIL_OS(err, errno, "cannot start the hadoop command");
    }
    return FAIL(err, RECUT_USAGE,
                "--engine hadoop needs the hadoop command, which is not on PATH\n"
                "  install Apache Hadoop 3.4 and add its bin folder to PATH, or use --engine local");
}

recut_status run_on_hadoop(const invocation *call, recut_error *err) {
    buffer words = {0}, jar = {0}, vector = {0};
    recut_status status = become_hadoop(call, &words, &jar, &vector, err);
    buffer_free(&vector);
    buffer_free(&jar);
    buffer_free(&words);
    return status;
}
