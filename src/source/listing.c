#include "source/listing.h"

#include "base/diagnostic.h"
#include "base/escape.h"
#include "base/os.h"
#include "base/path.h"
#include "source/file.h"
#include "source/file_facts.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    const recut_options *options; /* NULL for Hadoop's rules */
    ARRAY_OF(file_facts) named;   /* the inputs and outputs, in order of identity */
    buffer paths;                 /* of char *, each owned */
    zip_set *archives;
    ARRAY_OF(zip_member) members; /* as far as the last path that is one */
    uint64_t stored_bytes;
    bool has_pipe, has_standard_input;
} walk;

/* The directories that are being walked, innermost first. */
typedef struct ancestor {
    const file_facts *facts;
    const struct ancestor *parent;
} ancestor;

static listing listing_of(const buffer *paths) {
    return (listing){.paths = (char **)paths->data, .count = paths->length / sizeof(char *)};
}

/* Appends FOLDER, which is empty or a directory, and NAME as one path. */
static recut_status append_path(buffer *paths, const char *folder, const char *name, recut_error *err) {
    TRY(buffer_reserve(paths, sizeof(char *), err));
    size_t length = strlen(folder);
    char *path = os_malloc(length + strlen(name) + sizeof "/");
    if (path == NULL) {
        return FAIL_MEMORY(err);
    }
    stpcpy(stpcpy(stpcpy(path, folder), length == 0 || folder[length - 1] == '/' ? "" : "/"), name);
    memcpy(paths->data + paths->length, &path, sizeof path);
    paths->length += sizeof path;
    return RECUT_OK;
}

static recut_status append_entries(DIR *directory, const char *path, bool with_hidden, buffer *entries,
                                   recut_error *err) {
    for (;;) {
        errno = 0;
        const struct dirent *entry = os_faulted(OS_READ) ? NULL : readdir(directory);
        if (entry == NULL) {
            return errno == 0 ? RECUT_OK : FAIL_OS(err, errno, "%s: cannot list", ESCAPED(path));
        }
        if (with_hidden ? !name_is_dots(entry->d_name) : !name_is_hidden(entry->d_name)) {
            TRY(append_path(entries, path, entry->d_name, err));
        }
    }
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* The directory is closed before its entries are visited, so depth costs no descriptors. */
recut_status listing_of_directory(const char *path, bool with_hidden, listing *entries, recut_error *err) {
    DIR *directory = os_faulted(OS_OPEN) ? NULL : opendir(path);
    if (directory == NULL) {
        return FAIL_OS(err, errno, "%s: cannot list", ESCAPED(path));
    }
    buffer paths = {0};
    recut_status status = append_entries(directory, path, with_hidden, &paths, err);
    closedir(directory);
    *entries = listing_of(&paths);
    if (entries->count > 1) {
        qsort(entries->paths, entries->count, sizeof(char *), compare_paths);
    }
    return status;
}

static recut_status visit(walk *w, const char *path, const ancestor *parent, recut_error *err);

static int compare_identities(const void *a, const void *b) {
    const file_facts *x = a, *y = b;
    return x->device != y->device ? (x->device > y->device) - (x->device < y->device)
                                  : (x->inode > y->inode) - (x->inode < y->inode);
}

static recut_status note_named(walk *w, const char *path, recut_error *err) {
    file_facts facts;
    return path != NULL && file_facts_of(path, &facts) ? ARRAY_APPEND(w->named, &facts, err) : RECUT_OK;
}

static bool is_named(const walk *w, const char *path) {
    file_facts facts;
    return ARRAY_COUNT(w->named) > 0 && file_facts_of(path, &facts) &&
           bsearch(&facts, w->named.items, ARRAY_COUNT(w->named), sizeof facts, compare_identities) != NULL;
}

static listing finish(const walk *w) {
    listing files = listing_of(&w->paths);
    files.stored_bytes = w->has_pipe ? 0 : w->stored_bytes;
    files.archives = w->archives;
    files.members = w->members.items;
    return files;
}

static recut_status visit_entry(walk *w, const char *path, const ancestor *parent, recut_error *err) {
    const char *name = path_last_name(path);
    if (!name_is_hidden(name)) {
        return visit(w, path, parent, err);
    }
    if (w->options == NULL || name_is_ignored(slice_of(name)) || is_named(w, path)) {
        return RECUT_OK;
    }
    walk trial = {.options = w->options, .named = w->named};
    recut_status status = visit(&trial, path, parent, err);
    listing unread = finish(&trial);
    listing_free(&unread);
    bool is_refused = status != RECUT_OK && status != RECUT_NO_MEMORY && err->os_errno == 0;
    if (trial.stored_bytes > 0 || trial.has_pipe || is_refused) {
        return FAIL_AS(err, NAME_WITH_UNDERSCORE, path);
    }
    return status;
}

static recut_status visit_directory(walk *w, const char *path, const ancestor *self, recut_error *err) {
    for (const ancestor *above = self->parent; above != NULL; above = above->parent) {
        if (is_same_file(above->facts, self->facts)) {
            return FAIL(err, RECUT_IO,
                        "%s: a symbolic link leads back to a directory that holds it, which is a loop\n"
                        "  remove the link, or name the files themselves",
                        ESCAPED(path));
        }
    }
    listing entries = {0};
    recut_status status = listing_of_directory(path, true, &entries, err);
    for (size_t i = 0; status == RECUT_OK && i < entries.count; i++) {
        status = visit_entry(w, entries.paths[i], self, err);
    }
    listing_free(&entries);
    return status;
}

static recut_status pad_members(walk *w, recut_error *err) {
    while (ARRAY_COUNT(w->members) < listing_of(&w->paths).count) {
        TRY(ARRAY_APPEND(w->members, &(zip_member){0}, err));
    }
    return RECUT_OK;
}

static recut_status add_member(void *context, const char *path, zip_member member, uint64_t stored_bytes,
                               recut_error *err) {
    walk *w = context;
    w->stored_bytes += stored_bytes;
    TRY(pad_members(w, err));
    TRY(ARRAY_APPEND(w->members, &member, err));
    return append_path(&w->paths, "", path, err);
}

/* Of the files in a directory, which may be very many, only those that are named so are opened to see. */
static bool leads_into_zip(const char *path, const ancestor *parent) {
    return !is_standard_input(path) && (parent == NULL || is_named_as_zip(path)) &&
           zip_archive_length(path) > 0;
}

static recut_status visit(walk *w, const char *path, const ancestor *parent, recut_error *err) {
    if (w->options != NULL && leads_into_zip(path, parent)) {
        return zip_list(&w->archives, path, option_string(&w->options->encoding),
                        (zip_member_taker){add_member, w}, err);
    }
    file_facts facts;
    if (!file_facts_of(path, &facts)) {
        return FAIL_OS(err, errno, "%s: cannot open", ESCAPED(name_of_path(path)));
    }
    if (is_standard_input(path)) {
        if (w->has_standard_input) {
            return RECUT_OK; /* the first reading leaves nothing for a second */
        }
        w->has_standard_input = true;
    } else if (facts.is_directory) {
        return visit_directory(w, path, &(ancestor){&facts, parent}, err);
    }
    w->has_pipe |= !facts.is_regular;
    w->stored_bytes += facts.size;
    return append_path(&w->paths, "", path, err);
}

static recut_status visit_inputs(walk *w, const char *const *inputs, size_t input_count, recut_error *err) {
    TRY(note_named(w, option_string(&w->options->output), err));
    TRY(note_named(w, option_string(&w->options->rejects), err));
    for (size_t i = 0; i < input_count; i++) {
        TRY(strchr(inputs[i], '_') != NULL ? note_named(w, inputs[i], err) : RECUT_OK);
    }
    if (ARRAY_COUNT(w->named) > 1) {
        qsort(w->named.items, ARRAY_COUNT(w->named), sizeof(file_facts), compare_identities);
    }
    TRY(input_count == 0 ? visit(w, "-", NULL, err) : RECUT_OK);
    for (size_t i = 0; i < input_count; i++) {
        TRY(visit(w, inputs[i], NULL, err));
    }
    return w->archives != NULL ? pad_members(w, err) : RECUT_OK;
}

static recut_status conclude(walk *w, recut_status status, listing *files) {
    buffer_free(&w->named.bytes);
    *files = finish(w);
    if (status != RECUT_OK) {
        listing_free(files);
    }
    return status;
}

recut_status listing_make(const recut_options *options, const char *const *inputs, size_t input_count,
                          listing *files, recut_error *err) {
    walk w = {.options = options};
    return conclude(&w, visit_inputs(&w, inputs, input_count, err), files);
}

recut_status listing_as_hadoop(const char *directory, listing *files, recut_error *err) {
    walk w = {0};
    return conclude(&w, visit(&w, directory, NULL, err), files);
}

recut_status listing_open(const listing *files, size_t index, progress *bytes_read,
                          const cancel_token *stopping, stream **opened, recut_error *err) {
    const char *path = files->paths[index];
    return files->members != NULL && files->members[index].archive != NULL
               ? zip_open_member(files->members[index], path, bytes_read, opened, err)
               : file_open(path, bytes_read, stopping, opened, err);
}

recut_status listing_of_names(const char *const *names, size_t count, listing *files, recut_error *err) {
    buffer paths = {0};
    recut_status status = RECUT_OK;
    for (size_t i = 0; status == RECUT_OK && i < count; i++) {
        status = append_path(&paths, "", names[i], err);
    }
    *files = listing_of(&paths);
    return status;
}

/* For a member of an archive, those of the archive. */
static bool stored_facts_of(const char *path, file_facts *facts) {
    if (file_facts_of(path, facts)) {
        return true;
    }
    char archive[PATH_MAX];
    snprintf(archive, sizeof archive, "%.*s", (int)zip_archive_length(path), path);
    return file_facts_of(archive, facts);
}

recut_status listing_refuse_overwrite(const listing *files, const char *path, const char *option,
                                      recut_error *err) {
    file_facts target;
    bool exists = strcmp(path, "-") == 0 ? file_facts_of_descriptor(STDOUT_FILENO, &target)
                                         : file_facts_of(path, &target);
    if (!exists || !target.is_regular) {
        return RECUT_OK;
    }
    for (size_t i = 0; i < files->count; i++) {
        file_facts facts;
        if (stored_facts_of(files->paths[i], &facts) && is_same_file(&facts, &target)) {
            return FAIL(err, RECUT_USAGE,
                        OPTION("%s") " %s would overwrite an input (%s)\n  choose another path",
                               option + strspn(option, "-"), ESCAPED(path),
                               ESCAPED(name_of_path(files->paths[i])));
        }
    }
    return RECUT_OK;
}

void listing_free(listing *files) {
    for (size_t i = 0; i < files->count; i++) {
        free(files->paths[i]);
    }
    free(files->paths);
    free(files->members);
    zip_set_free(files->archives);
    *files = (listing){0};
}
