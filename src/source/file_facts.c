#include "source/file_facts.h"

#include "source/file.h"

#include <sys/stat.h>
#include <unistd.h>

static bool summarize(int result, const struct stat *about, file_facts *facts) {
    if (result != 0) {
        return false;
    }
    *facts =
        (file_facts){.device = (uint64_t)about->st_dev,
                     .inode = about->st_ino,
                     .size = (uint64_t)about->st_size,
                     .modified_ms = (int64_t)about->st_mtim.tv_sec * 1000 + about->st_mtim.tv_nsec / 1000000,
                     .is_regular = S_ISREG(about->st_mode),
                     .is_directory = S_ISDIR(about->st_mode)};
    return true;
}

bool file_facts_of_descriptor(int fd, file_facts *facts) {
    struct stat about;
    return summarize(fstat(fd, &about), &about, facts);
}

bool file_facts_of(const char *path, file_facts *facts) {
    struct stat about;
    return is_standard_input(path) ? file_facts_of_descriptor(STDIN_FILENO, facts)
                                   : summarize(stat(path, &about), &about, facts);
}

bool file_is_read_once(const char *path) {
    file_facts facts;
    return is_standard_input(path) || (file_facts_of(path, &facts) && !facts.is_regular);
}
