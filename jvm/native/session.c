#include "session.h"

#include "base/diagnostic.h"
#include "codec/codec.h"
#include "options/spelling.h"

#include <stdio.h>

static const char hadoop_delimiter[] = "textinputformat.record.delimiter";

/* The setting by which a job of recut run asks for the form that its mappers read. */
static const char for_mappers[] = "run.form";

/* Those by which the Spark source asks for a table of records, or for a typed one. */
static const char for_spark_records[] = "spark.records", for_spark_table[] = "spark.table";

static const char of_spark[] = "spark.";

static const char *next_string(const char *string) {
    return string + strlen(string) + 1;
}

static const char *end_of(const buffer *strings) {
    return (const char *)strings->data + strings->length;
}

static bool has_setting(const buffer *settings, const char *wanted) {
    const char *name = option_string(settings);
    while (name < end_of(settings) && strcmp(name, wanted) != 0) {
        name = next_string(next_string(name));
    }
    return name < end_of(settings);
}

static recut_status set_options(const buffer *settings, session *s, recut_error *err) {
    recut_options *options = s->options;
    const char *inherited = NULL;
    for (const char *name = option_string(settings); name < end_of(settings);) {
        const char *value = next_string(name);
        if (strcmp(name, hadoop_delimiter) == 0) {
            inherited = value;
        } else if (starts_with(slice_of(name), slice_of(of_spark))) {
            TRY(spark_options_add(&s->spark, name + strlen(of_spark), value, err));
        } else if (strcmp(name, for_mappers) != 0) {
            TRY(options_set(options, name, value, err));
        }
        name = next_string(value);
    }
    if (inherited == NULL || framing_is_named(options)) {
        return RECUT_OK;
    }
    options->exact = true;
    return recut_options_set(options, "record-delimiter", inherited, err);
}

static recut_status open_reading(session *s, buffer *list, recut_error *err) {
    for (const char *name = session_file_name(s); name < end_of(&s->names); name = next_string(name)) {
        TRY(buffer_append(list, &name, sizeof name, err));
    }
    return read_config_open(s->options, (const char *const *)list->data, list->length / sizeof(char *),
                            &s->config, err);
}

static recut_status keep_reject(void *context, const reject *bad, recut_error *err) {
    session *s = context;
    TRY(reject_describe(bad, &s->rejects, err));
    return reject_limit_add(&s->limit, bad->reason, err);
}

static void take_warning(void *context, const recut_diagnostic *warning) {
    session *s = context;
    if (diagnostic_is(warning, DIAGNOSTIC_NO_DELIMITER)) {
        snprintf(s->mismatch, sizeof s->mismatch, "%s", warning->text);
    }
    /* A file of loose JSON is one record, as the most lines that there may be. */
    if (!s->is_quiet && !(s->spark.is_loose && diagnostic_is(warning, DIAGNOSTIC_TOO_FEW_LINES))) {
        bridge_warn(warning->text);
    }
}

static recut_status open_options(JNIEnv *env, jbyteArray settings, session *s, buffer *scratch,
                                 recut_error *err) {
    if ((s->options = recut_options_new()) == NULL) {
        return FAIL_MEMORY(err);
    }
    recut_options_on_diagnostic(s->options, take_warning, s);
    TRY(bridge_take(env, settings, scratch, err));
    bool is_run = s->is_run = has_setting(scratch, for_mappers);
    bool is_table = has_setting(scratch, for_spark_table);
    s->options->spelling = is_run                                                ? RECUT_SPELL_FLAGS
                           : is_table || has_setting(scratch, for_spark_records) ? RECUT_SPELL_SPARK
                                                                                 : RECUT_SPELL_PROPERTIES;
    TRY(set_options(scratch, s, err));
    TRY(is_run     ? options_check_scope(s->options, SCOPES_OF_JOBS, "a job", err)
        : is_table ? options_check_scope(s->options, SCOPES_OF_TABLES & ~SCOPE_SCHEMA, "a typed table", err)
                   : options_check_scope(s->options, SCOPES_OF_RECORDS, "a reader of records", err));
    s->is_quiet = s->options->quiet;
    s->options->quiet = false;
    return reject_limit_open(s->options, &s->limit, err);
}

static recut_status open_with(JNIEnv *env, jbyteArray settings, jbyteArray names, session *s, buffer *scratch,
                              recut_error *err) {
    TRY(open_options(env, settings, s, scratch, err));
    TRY(bridge_take(env, names, &s->names, err));
    scratch->length = 0;
    TRY(spark_options_apply(&s->spark, session_file_name(s), s->options, err));
    TRY(open_reading(s, scratch, err));
    s->config.reads_splits = true;
    const recut_options *o = s->options;
    if (o->rejects.data != NULL) {
        s->config.limit = &s->limit;
        read_config_set_aside(&s->config, (reject_handler){keep_reject, s});
    } else if (spark_goes_on(&s->spark)) {
        read_config_drop_bad_records(&s->config);
    }
    s->has_form = s->is_run || form_is_requested(o);
    if (s->has_form) {
        const framing *f = &s->config.framing;
        TRY(s->is_run ? form_open_for_job(f, &s->form, err) : form_open(f, FORM_RAW, &s->form, err));
        s->config.validator = form_validator(&s->form);
    }
    return RECUT_OK;
}

recut_status session_open(JNIEnv *env, jbyteArray settings, jbyteArray names, session *s, recut_error *err) {
    buffer scratch = {0};
    recut_status status = open_with(env, settings, names, s, &scratch, err);
    buffer_free(&scratch);
    return publish_failure(s->options, status, err, err);
}

bool session_settle(JNIEnv *env, const session *s, recut_status status, const recut_error *err,
                    jthrowable cause) {
    recut_error spelled;
    if (status == RECUT_BAD_RECORD) {
        spelled = *err;
        spark_advise(&s->spark, &spelled);
        err = &spelled;
    }
    return bridge_settle(env, publish_failure(s->options, status, err, &spelled), &spelled, cause);
}

void session_close(session *s) {
    buffer_free(&s->rejects);
    form_close(&s->form);
    read_config_close(&s->config);
    buffer_free(&s->names);
    recut_options_free(s->options);
    spark_options_free(&s->spark);
}

static void check_settings(JNIEnv *env, jclass owner, jbyteArray settings, jbyteArray names,
                           jlongArray limits) {
    (void)owner;
    session s = {0};
    recut_error err;
    if (bridge_settle(env, session_open(env, settings, names, &s, &err), &err, NULL)) {
        const jlong values[] = {(jlong)s.options->split_size, (jlong)s.options->max_record,
                                (jlong)s.options->jobs};
        (*env)->SetLongArrayRegion(env, limits, 0, COUNT_OF(values), values);
    }
    session_close(&s);
}

static void check_rejects(JNIEnv *env, jclass owner, jbyteArray settings, jlong accepted, jlong rejected) {
    (void)owner;
    session s = {0};
    recut_error err;
    buffer text = {0};
    recut_status status = open_options(env, settings, &s, &text, &err);
    if (status == RECUT_OK) {
        s.limit.accepted = (uint64_t)accepted;
        s.limit.rejected = (uint64_t)rejected;
        status = reject_limit_check_at_end(&s.limit, &err);
    }
    session_settle(env, &s, status, &err, NULL);
    buffer_free(&text);
    session_close(&s);
}

static jboolean knows_codec(JNIEnv *env, jclass owner, jbyteArray name, jbyteArray head) {
    (void)owner;
    recut_error err;
    buffer path = {0}, start = {0};
    recut_status status = bridge_take(env, name, &path, &err);
    if (status == RECUT_OK) {
        status = bridge_take(env, head, &start, &err);
    }
    bool known = bridge_settle(env, status, &err, NULL) &&
                 (codec_of_head(buffer_slice(&start)) != CODEC_NONE ||
                  codec_type_of(codec_of_path(option_string(&path)))->reader != NULL);
    buffer_free(&start);
    buffer_free(&path);
    return known;
}

static jbyteArray get_mismatch(JNIEnv *env, jclass owner, jlong handle) {
    (void)owner;
    const session *s = bridge_object(handle);
    return s->mismatch[0] != '\0' ? bridge_give(env, slice_of(s->mismatch)) : NULL;
}

/* In the order of Settings.Role. */
typedef enum { ROLE_OTHER, ROLE_SHAPES_FRAMING, ROLE_CHOOSES_FRAMING } option_role;

/* A wrong option chooses nothing. It is reported when a session opens, unless a nearer one replaces it. */
static option_role role_in(const char *name, recut_options *options) {
    if (strcmp(name, hadoop_delimiter) == 0) {
        return ROLE_CHOOSES_FRAMING;
    }
    recut_options_set(options, name, next_string(name), NULL);
    if (framing_is_named(options)) {
        return ROLE_CHOOSES_FRAMING;
    }
    bool shapes =
        (options_scope(name) & (SCOPE_FRAMING | SCOPE_DIALECT)) != 0 || strcmp(name, "columns") == 0;
    return shapes ? ROLE_SHAPES_FRAMING : ROLE_OTHER;
}

static jint role_of(JNIEnv *env, jclass owner, jbyteArray setting) {
    (void)owner;
    recut_error err;
    buffer text = {0};
    recut_options *options = NULL;
    recut_status status = bridge_take(env, setting, &text, &err);
    if (status == RECUT_OK) {
        status = options_copy(NULL, &options, &err);
    }
    option_role role =
        bridge_settle(env, status, &err, NULL) ? role_in(option_string(&text), options) : ROLE_OTHER;
    recut_options_free(options);
    buffer_free(&text);
    return (jint)role;
}

const native_method session_methods[] = {NATIVE_METHOD("mismatch", "(J)[B", get_mismatch),
                                         NATIVE_METHOD("roleOf", "([B)I", role_of),
                                         NATIVE_METHOD("checkSettings", "([B[B[J)V", check_settings),
                                         NATIVE_METHOD("checkRejects", "([BJJ)V", check_rejects),
                                         NATIVE_METHOD("knowsCodec", "([B[B)Z", knows_codec),
                                         {0}};
