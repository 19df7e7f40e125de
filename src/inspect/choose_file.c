/* Which file of a directory or an archive holds its data. */
#include "base/path.h"
#include "inspect/inspect.h"

#include "base/ascii.h"

bool is_documentation(const char *path) {
    const char *name = path_last_name(path);
    bool found = false;
    for (const char *const *start = NAMES("readme", "read_me", "read me", "license.", "licence.", "copying");
         *start != NULL; start++) {
        found |= starts_in_any_case(slice_of(name), slice_of(*start));
    }
    for (const char *const *extension =
             NAMES("md", "rst", "pdf", "htm", "html", "doc", "docx", "rtf", "png", "jpg");
         *extension != NULL; extension++) {
        found |= framing_name_has_extension(name, *extension);
    }
    return (found && !framing_reads_table(&(recut_options){0}, name)) || is_word_in_any_case(name, "license");
}

static uint64_t size_of(const listing *files, size_t index) {
    return files->members != NULL ? files->members[index].size : 0;
}

/* A member that is small beside another most likely describes it. */
size_t inspect_choose_file(const listing *files) {
    uint64_t largest = 0;
    for (size_t i = 0; i < files->count; i++) {
        largest =
            size_of(files, i) > largest && !is_documentation(files->paths[i]) ? size_of(files, i) : largest;
    }
    for (size_t i = 0; i < files->count; i++) {
        if (!is_documentation(files->paths[i]) && size_of(files, i) >= largest / 4) {
            return i;
        }
    }
    return 0;
}
