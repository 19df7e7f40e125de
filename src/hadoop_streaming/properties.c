#include "hadoop_streaming/properties.h"

#include "base/escape.h"
#include "base/integer.h"
#include "hadoop_streaming/java.h"

#include <stdlib.h>
#include <strings.h>

/* The renamed properties that recut heeds, refuses or sets, and those that scripts commonly read. */
static const struct {
    const char *old, *now;
} renamed[] = {
    {"fs.default.name", "fs.defaultFS"},
    {"key.value.separator.in.input.line", "mapreduce.input.keyvaluelinerecordreader.key.value.separator"},
    {"map.input.file", "mapreduce.map.input.file"},
    {"map.input.length", "mapreduce.map.input.length"},
    {"map.input.start", "mapreduce.map.input.start"},
    {"map.output.key.field.separator", "mapreduce.map.output.key.field.separator"},
    {"mapred.cache.archives", "mapreduce.job.cache.archives"},
    {"mapred.cache.files", "mapreduce.job.cache.files"},
    {"mapred.input.dir", "mapreduce.input.fileinputformat.inputdir"},
    {"mapred.input.dir.recursive", "mapreduce.input.fileinputformat.input.dir.recursive"},
    {"mapred.job.id", "mapreduce.job.id"},
    {"mapred.job.name", "mapreduce.job.name"},
    {"mapred.job.queue.name", "mapreduce.job.queuename"},
    {"mapred.line.input.format.linespermap", "mapreduce.input.lineinputformat.linespermap"},
    {"mapred.linerecordreader.maxlength", "mapreduce.input.linerecordreader.line.maxlength"},
    {"mapred.map.output.compression.codec", "mapreduce.map.output.compress.codec"},
    {"mapred.map.tasks", "mapreduce.job.maps"},
    {"mapred.mapoutput.key.class", "mapreduce.map.output.key.class"},
    {"mapred.mapoutput.value.class", "mapreduce.map.output.value.class"},
    {"mapred.max.map.failures.percent", "mapreduce.map.failures.maxpercent"},
    {"mapred.max.reduce.failures.percent", "mapreduce.reduce.failures.maxpercent"},
    {"mapred.max.split.size", "mapreduce.input.fileinputformat.split.maxsize"},
    {"mapred.min.split.size", "mapreduce.input.fileinputformat.split.minsize"},
    {"mapred.output.compress", "mapreduce.output.fileoutputformat.compress"},
    {"mapred.output.compression.codec", "mapreduce.output.fileoutputformat.compress.codec"},
    {"mapred.output.dir", "mapreduce.output.fileoutputformat.outputdir"},
    {"mapred.output.key.class", "mapreduce.job.output.key.class"},
    {"mapred.output.key.comparator.class", "mapreduce.job.output.key.comparator.class"},
    {"mapred.output.value.class", "mapreduce.job.output.value.class"},
    {"mapred.output.value.groupfn.class", "mapreduce.job.output.group.comparator.class"},
    {"mapred.reduce.tasks", "mapreduce.job.reduces"},
    {"mapred.skip.map.max.skip.records", "mapreduce.map.skip.maxrecords"},
    {"mapred.skip.reduce.max.skip.groups", "mapreduce.reduce.skip.maxgroups"},
    {"mapred.task.id", "mapreduce.task.attempt.id"},
    {"mapred.task.is.map", "mapreduce.task.ismap"},
    {"mapred.task.partition", "mapreduce.task.partition"},
    {"mapred.task.timeout", "mapreduce.task.timeout"},
    {"mapred.text.key.comparator.options", "mapreduce.partition.keycomparator.options"},
    {"mapred.text.key.partitioner.options", "mapreduce.partition.keypartitioner.options"},
    {"mapred.textoutputformat.separator", "mapreduce.output.textoutputformat.separator"},
    {"mapred.tip.id", "mapreduce.task.id"},
    {"mapred.work.output.dir", "mapreduce.task.output.dir"},
    {"user.name", "mapreduce.job.user.name"},
};

/* Hadoop's own limit, which also ends a circle of references. */
enum { MOST_REFERENCES = 20 };

static const char *current_name(const char *name) {
    for (size_t i = 0; i < COUNT_OF(renamed); i++) {
        if (strcmp(name, renamed[i].old) == 0) {
            return renamed[i].now;
        }
    }
    return name;
}

static property *find(const properties *p, const char *name) {
    property *entries = p->entries.items;
    for (size_t i = 0; i < properties_count(p); i++) {
        if (strcmp(entries[i].name, name) == 0) {
            return &entries[i];
        }
    }
    return NULL;
}

recut_status properties_set(properties *p, const char *name, const char *value, recut_error *err) {
    TRY(words_printf(&p->texts, err, "%s", current_name(name)));
    property added = {.name = words_last(&p->texts)};
    TRY(words_printf(&p->texts, err, "%s", value));
    added.value = words_last(&p->texts);
    property *earlier = find(p, added.name);
    if (earlier == NULL) {
        return ARRAY_APPEND(p->entries, &added, err);
    }
    *earlier = added;
    return RECUT_OK;
}

recut_status properties_assign(properties *p, const char *assignment, recut_error *err) {
    const char *name = assignment + strspn(assignment, " \t");
    const char *equals = strchr(name, '=');
    size_t length = (size_t)(equals - name);
    while (length > 0 && (name[length - 1] == ' ' || name[length - 1] == '\t')) {
        length--;
    }
    TRY(words_add(&p->texts, name, length, err));
    return properties_set(p, words_last(&p->texts), equals + 1, err);
}

/* NULL if NAME stands for nothing. It may change NAME. */
static const char *referent(const properties *p, char *name) {
    if (strncmp(name, "env.", 4) != 0) {
        return properties_text(p, current_name(name), NULL);
    }
    char *dash = strchr(name, '-');
    if (dash == NULL) {
        return getenv(name + 4);
    }
    bool replaces_empty = dash[-1] == ':';
    dash[replaces_empty ? -1 : 0] = '\0';
    const char *value = getenv(name + 4);
    return value == NULL || (replaces_empty && value[0] == '\0') ? dash + 1 : value;
}

/* Stops at the first reference to nothing, or to the text itself, and leaves that as it is. */
static recut_status expand(properties *p, property *expanded, recut_error *err) {
    const char *value = expanded->value;
    for (int replaced = 0; replaced < MOST_REFERENCES; replaced++) {
        const char *open = strstr(value, "${");
        while (open != NULL && (open[2] == '}' || open[2 + strcspn(open + 2, "$} ")] != '}')) {
            open = strstr(open + 2, "${");
        }
        const char *replacement = NULL;
        if (open != NULL) {
            TRY(words_add(&p->texts, open + 2, strcspn(open + 2, "}"), err));
            replacement = referent(p, words_last(&p->texts));
        }
        if (replacement == NULL || replacement == expanded->value) {
            expanded->value = value;
            return RECUT_OK;
        }
        TRY(words_printf(&p->texts, err, "%.*s%s%s", (int)(open - value), value, replacement,
                         strchr(open, '}') + 1));
        value = words_last(&p->texts);
    }
    return FAIL(err, RECUT_USAGE, "%s goes through more than %d ${...} references", ESCAPED(expanded->name),
                MOST_REFERENCES);
}

recut_status properties_settle(properties *p, recut_error *err) {
    property *entries = p->entries.items;
    size_t count = properties_count(p);
    for (size_t i = 0; i < count; i++) {
        TRY(expand(p, &entries[i], err));
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (entries[i].value[0] != '\0') {
            entries[kept++] = entries[i];
        }
    }
    p->entries.bytes.length = kept * sizeof(property);
    return RECUT_OK;
}

const char *properties_text(const properties *p, const char *name, const char *fallback) {
    const property *found = find(p, name);
    return found != NULL ? found->value : fallback;
}

static slice trimmed(const char *text) {
    slice rest = slice_of(text + strspn(text, " \t\r\n"));
    while (rest.length > 0 && rest.data[rest.length - 1] <= ' ') {
        rest.length--;
    }
    return rest;
}

bool properties_flag(const properties *p, const char *name, bool fallback) {
    slice value = trimmed(properties_text(p, name, ""));
    const char *opposite = fallback ? "false" : "true";
    bool flips = value.length == strlen(opposite) &&
                 strncasecmp((const char *)value.data, opposite, value.length) == 0;
    return fallback != flips;
}

recut_status properties_number(const properties *p, const char *name, int64_t fallback, int64_t *value,
                               recut_error *err) {
    const char *text = properties_text(p, name, NULL);
    *value = fallback;
    if (text != NULL && !integer_parse(trimmed(text), value)) {
        return FAIL(err, RECUT_USAGE, "%s must be a whole number, not '%s'", name, ESCAPED(text));
    }
    return RECUT_OK;
}

static recut_status export_as(const char *name, slice value, words *environment, recut_error *err) {
    static const char kept[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
    TRY(words_printf(environment, err, "%s=%.*s", name, (int)value.length, (const char *)value.data));
    char *variable = words_last(environment);
    for (size_t i = 0; name[i] != '\0'; i++) {
        if (strchr(kept, name[i]) == NULL) {
            variable[i] = '_';
        }
    }
    return RECUT_OK;
}

recut_status property_export(property exported, size_t longest, words *environment, recut_error *err) {
    slice value = {(const uint8_t *)exported.value, strnlen(exported.value, longest)};
    for (size_t i = 0; i < COUNT_OF(renamed); i++) {
        if (strcmp(exported.name, renamed[i].now) == 0) {
            TRY(export_as(renamed[i].old, value, environment, err));
        }
    }
    return export_as(exported.name, value, environment, err);
}

void properties_free(properties *p) {
    buffer_free(&p->entries.bytes);
    words_free(&p->texts);
}
