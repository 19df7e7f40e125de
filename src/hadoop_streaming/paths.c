#include "hadoop_streaming/paths.h"

#include "base/escape.h"
#include "base/path.h"
#include "source/listing.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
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
    recut_status status = listing_as_hadoop(directory, &found, err);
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
    if (status == RECUT_OK && !name_is_hidden(path_last_name(words_last(&absolute)))) {
        status = words_printf(visible, err, "%s", match);
    }
    words_free(&absolute);
    return status;
}

/* Up to the first of STOPS that is not inside braces. Hadoop heeds no escapes in a list of patterns. */
static size_t length_before(const char *text, const char *stops, bool heeds_escapes) {
    size_t length = 0;
    for (int depth = 0; text[length] != '\0' && (strchr(stops, text[length]) == NULL || depth > 0);
         length++) {
        depth += (text[length] == '{') - (text[length] == '}' && depth > 0);
        length +=
            heeds_escapes && text[length] == '\\' && text[length + 1] != '\0' && text[length + 1] != '/';
    }
    return length;
}

/* DIRECTORY is literal, and is empty or ends in a slash. glob would do this, but only glibc's takes braces
 * and lets a wildcard match a first dot, and that only in a pattern's last step. */
static recut_status match_from(const char *directory, const char *pattern, words *visible, recut_error *err);

/* SLASHES is what is left of the pattern. */
static recut_status match_below(const char *directory, const char *name, const char *slashes, words *visible,
                                recut_error *err) {
    const char *rest = slashes + strspn(slashes, "/");
    buffer path = {0};
    TRY(buffer_printf(&path, err, "%s%s%s", directory, name, *rest != '\0' ? "/" : ""));
    const char *match = (const char *)path.data;
    struct stat facts;
    recut_status status = *rest != '\0'               ? match_from(match, rest, visible, err)
                          : lstat(match, &facts) == 0 ? add_if_visible(match, visible, err)
                                                      : RECUT_OK;
    buffer_free(&path);
    return status;
}

static recut_status match_entries(const char *directory, const char *step, const char *slashes,
                                  words *visible, recut_error *err) {
    DIR *entries = opendir(directory[0] != '\0' ? directory : ".");
    if (entries == NULL) {
        return RECUT_OK;
    }
    recut_status status = RECUT_OK;
    for (const struct dirent *entry = NULL; status == RECUT_OK && (entry = readdir(entries)) != NULL;) {
        if (!name_is_dots(entry->d_name) && fnmatch(step, entry->d_name, 0) == 0) {
            status = match_below(directory, entry->d_name, slashes, visible, err);
        }
    }
    closedir(entries);
    return status;
}

/* OPEN and CLOSE are a pair of braces in PATTERN. */
static recut_status match_alternatives(const char *directory, const char *pattern, const char *open,
                                       const char *close, words *visible, recut_error *err) {
    buffer chosen = {0};
    recut_status status = RECUT_OK;
    for (const char *at = open + 1; status == RECUT_OK && at <= close;) {
        size_t length = length_before(at, ",}", true);
        chosen.length = 0;
        status = buffer_printf(&chosen, err, "%.*s%.*s%s", (int)(open - pattern), pattern, (int)length, at,
                               close + 1);
        if (status == RECUT_OK) {
            status = match_from(directory, (const char *)chosen.data, visible, err);
        }
        at += length + 1;
    }
    buffer_free(&chosen);
    return status;
}

static char *unescaped(char *step) {
    char *out = step;
    for (const char *at = step; *at != '\0'; at++) {
        at += at[0] == '\\' && at[1] != '\0';
        *out++ = *at;
    }
    *out = '\0';
    return step;
}

static recut_status match_from(const char *directory, const char *pattern, words *visible, recut_error *err) {
    const char *open = pattern + length_before(pattern, "{/", true);
    const char *close = *open == '{' ? open + 1 + length_before(open + 1, "}", true) : open;
    if (*close == '}') {
        return match_alternatives(directory, pattern, open, close, visible, err);
    }
    size_t length = strcspn(pattern, "/");
    bool is_root = length == 0 && pattern[0] == '/' && pattern[strspn(pattern, "/")] == '\0';
    buffer text = {0};
    TRY(buffer_printf(&text, err, "%.*s", (int)(length + is_root), pattern));
    char *step = (char *)text.data;
    recut_status status = strpbrk(step, "*?[") != NULL
                              ? match_entries(directory, step, pattern + length, visible, err)
                              : match_below(directory, unescaped(step), pattern + length, visible, err);
    buffer_free(&text);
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
        size_t length = length_before(list, ",", false);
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
