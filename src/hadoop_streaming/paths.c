#include "hadoop_streaming/paths.h"

#include "base/escape.h"
#include "source/listing.h"

#include <errno.h>
#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

recut_status path_local(const char *option, const char *uri, const char **path, recut_error *err) {
    size_t scheme = strcspn(uri, ":/");
    *path = uri;
    if (strncmp(uri, "file:", 5) == 0) {
        *path += strncmp(uri, "file:///", 8) == 0 ? 7 : 5;
    } else if (uri[scheme] == ':' && uri[scheme + 1] == '/') {
        return FAIL(err, RECUT_USAGE, "cannot honour %s %s: only local files can be reached", option,
                    ESCAPED(uri));
    }
    return **path == '\0' ? FAIL(err, RECUT_USAGE, "%s names an empty path", option) : RECUT_OK;
}

static void resolve_dots(char *path) {
    char *end = path;
    for (const char *step = path; *step != '\0';) {
        step += strspn(step, "/");
        size_t length = strcspn(step, "/");
        if (length == 2 && strncmp(step, "..", 2) == 0) {
            char *slash = memrchr(path, '/', (size_t)(end - path));
            end = slash != NULL ? slash : path;
        } else if (length > 1 || (length == 1 && step[0] != '.')) {
            *end++ = '/';
            memmove(end, step, length);
            end += length;
        }
        step += length;
    }
    end[end == path] = '\0';
}

recut_status path_add_absolute(const char *path, words *paths, recut_error *err) {
    char directory[PATH_MAX] = "";
    if (path[0] != '/' && getcwd(directory, sizeof directory) == NULL) {
        return FAIL_OS(err, errno, "cannot name the current directory");
    }
    TRY(words_printf(paths, err, "%s/%s", directory, path));
    resolve_dots(words_last(paths));
    return RECUT_OK;
}

static bool is_directory(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && S_ISDIR(about.st_mode);
}

static recut_status add_tree(const char *directory, words *files, recut_error *err) {
    listing found = {0};
    recut_status status = listing_make(&directory, 1, &found, err);
    for (size_t i = 0; status == RECUT_OK && i < found.count; i++) {
        status = words_printf(files, err, "%s", found.paths[i]);
    }
    listing_free(&found);
    return status;
}

static recut_status add_entry(const char *path, subdirectory_rule rule, words *files, recut_error *err) {
    if (!is_directory(path)) {
        return words_printf(files, err, "%s%s", strcmp(path, "-") == 0 ? "./" : "", path);
    }
    if (rule == SUBDIRECTORIES_FAIL) {
        return FAIL(err, RECUT_IO,
                    "%s: not a file; to read subdirectories, add "
                    "-D mapreduce.input.fileinputformat.input.dir.recursive=true",
                    ESCAPED(path));
    }
    return rule == SUBDIRECTORIES_READ ? add_tree(path, files, err) : RECUT_OK;
}

static recut_status add_directory(const char *path, subdirectory_rule rule, words *files, recut_error *err) {
    listing entries = {0};
    recut_status status = listing_of_directory(path, false, &entries, err);
    for (size_t i = 0; status == RECUT_OK && i < entries.count; i++) {
        status = add_entry(entries.paths[i], rule, files, err);
    }
    listing_free(&entries);
    return status;
}

/* Only a match's last name is tested, and that of "." is the directory's own. */
static recut_status add_if_visible(const char *match, words *visible, recut_error *err) {
    words absolute = {0};
    recut_status status = path_add_absolute(match, &absolute, err);
    if (status == RECUT_OK && !name_is_hidden(basename(words_last(&absolute)))) {
        status = words_printf(visible, err, "%s", match);
    }
    words_free(&absolute);
    return status;
}

/* A SEPARATOR inside braces does not separate. */
static size_t length_before(const char *text, char separator) {
    size_t length = 0;
    for (int depth = 0; text[length] != '\0' && (text[length] != separator || depth > 0); length++) {
        depth += (text[length] == '{') - (text[length] == '}' && depth > 0);
    }
    return length;
}

/* DIRECTORY is literal, and is empty or ends in a slash. */
static recut_status glob_within(const char *directory, const char *step, size_t length, glob_t *found,
                                recut_error *err) {
    buffer pattern = {0};
    recut_status status = RECUT_OK;
    for (const char *at = directory; status == RECUT_OK && *at != '\0'; at++) {
        status = buffer_printf(&pattern, err, "%s%c", strchr("\\*?[{},", *at) != NULL ? "\\" : "", *at);
    }
    if (status == RECUT_OK) {
        status = buffer_printf(&pattern, err, "%.*s", (int)length, step);
    }
    if (status == RECUT_OK && glob((const char *)pattern.data, GLOB_BRACE | GLOB_NOSORT | GLOB_PERIOD, NULL,
                                   found) == GLOB_NOSPACE) {
        status = FAIL_MEMORY(err);
    }
    buffer_free(&pattern);
    return status;
}

static recut_status match_from(const char *directory, const char *pattern, words *visible, recut_error *err);

static recut_status match_below(const char *match, const char *slashes, words *visible, recut_error *err) {
    size_t count = strspn(slashes, "/");
    if (slashes[count] == '\0') {
        return add_if_visible(match, visible, err);
    }
    buffer directory = {0};
    TRY(buffer_printf(&directory, err, "%s/", match));
    recut_status status = match_from((const char *)directory.data, slashes + count, visible, err);
    buffer_free(&directory);
    return status;
}

/* One step of the pattern at a time, since only in its last step does glob let a wildcard match a first dot.
 */
static recut_status match_from(const char *directory, const char *pattern, words *visible, recut_error *err) {
    size_t root = strspn(pattern, "/");
    size_t length = root + length_before(pattern + root, '/');
    bool is_literal = strcspn(pattern, "*?[") >= length;
    glob_t found = {0};
    recut_status status = glob_within(directory, pattern, length, &found, err);
    for (size_t i = 0; status == RECUT_OK && i < found.gl_pathc; i++) {
        if (is_literal || !name_is_dots(basename(found.gl_pathv[i]))) {
            status = match_below(found.gl_pathv[i], pattern + length, visible, err);
        }
    }
    globfree(&found);
    return status;
}

static recut_status find_matches(const char *pattern, words *visible, recut_error *err) {
    TRY(match_from("", pattern, visible, err));
    if (words_count(visible) == 0) {
        return FAIL(err, RECUT_IO, "input path does not exist: %s%s", ESCAPED(pattern),
                    access(pattern, F_OK) == 0
                        ? " (Hadoop hides names that start with _ or a dot, and globs the rest)"
                    : pattern[0] == '-' ? " (if this is a generic option, put it before -input)"
                                        : "");
    }
    words_sort(visible);
    return RECUT_OK;
}

static recut_status add_pattern(const char *uri, subdirectory_rule rule, words *files, recut_error *err) {
    const char *pattern = NULL;
    TRY(path_local("-input", uri, &pattern, err));
    words matches = {0};
    recut_status status = find_matches(pattern, &matches, err);
    for (size_t i = 0; status == RECUT_OK && i < words_count(&matches); i++) {
        const char *match = words_array(&matches)[i];
        if (i == 0 || strcmp(match, words_array(&matches)[i - 1]) != 0) {
            status = (is_directory(match) ? add_directory : add_entry)(match, rule, files, err);
        }
    }
    words_free(&matches);
    return status;
}

recut_status path_add_inputs(const char *list, subdirectory_rule rule, words *files, recut_error *err) {
    words items = {0};
    recut_status status = RECUT_OK;
    for (bool more = true; more && status == RECUT_OK;) {
        size_t length = length_before(list, ',');
        status = words_add(&items, list, length, err);
        if (status == RECUT_OK) {
            status = add_pattern(words_last(&items), rule, files, err);
        }
        more = list[length] == ',';
        list += length + 1;
    }
    words_free(&items);
    return status;
}
