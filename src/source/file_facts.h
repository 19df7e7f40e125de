/* What the file system says of an input, without opening it. */
#ifndef RECUT_SOURCE_FILE_FACTS_H
#define RECUT_SOURCE_FILE_FACTS_H

#include "base/bytes.h"

typedef struct {
    uint64_t device, inode;
    uint64_t size;
    int64_t modified_ms;
    bool is_regular, is_directory;
} file_facts;

/* Follows symbolic links; "-" is standard input. False, with errno set, if there is no such file. */
bool file_facts_of(const char *path, file_facts *facts);

bool file_facts_of_descriptor(int fd, file_facts *facts);

static inline bool is_same_file(const file_facts *a, const file_facts *b) {
    return a->device == b->device && a->inode == b->inode;
}

/* Whether PATH is there but can be read only once, as standard input and pipes can. */
bool file_is_read_once(const char *path);

#endif
