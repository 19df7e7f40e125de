/* Finding and starting programs. posix_spawn would do, but it changes directory only from glibc 2.29, closes
 * other descriptors only from 2.34, and before 2.24 does not tell why a program could not start. */
#ifndef RECUT_BASE_PLATFORM_PROCESS_H
#define RECUT_BASE_PLATFORM_PROCESS_H

#include <limits.h>
#include <stdbool.h>
#include <sys/types.h>

enum { STANDARD_STREAMS = 3 };

typedef struct {
    char *const *arguments; /* the first is sought on this process's PATH */
    char *const *environment;
    const char *directory; /* or NULL */
    const int *streams;    /* its standard streams; none may have the number of an earlier stream */
    bool leads_group;
    bool closes_others; /* also those descriptors that are not close-on-exec */
} spawn_plan;

/* Returns 0 or an errno. The child inherits no ignored or blocked signal. */
int platform_spawn(const spawn_plan *plan, pid_t *child);

/* Where this program's file is. Some systems can tell only from argv[0], which main passes to the first. */
void platform_note_program_name(const char *name);
bool platform_program_path(char path[PATH_MAX]);

#endif
