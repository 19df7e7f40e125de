#include "base/platform/process.h"

#include "base/platform/libc.h"
#include "base/platform/pipes.h"

#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>

/* The places where a program may be, in turn. It is safe between fork and exec. */
typedef struct {
    const char *name;
    const char *folders; /* what is left of PATH, or NULL at the end */
} program_search;

static program_search search_for(const char *name) {
    const char *path = getenv("PATH");
    bool is_sought = name[0] != '\0' && strchr(name, '/') == NULL;
    return (program_search){name, !is_sought ? "" : path != NULL ? path : "/bin:/usr/bin"};
}

static bool next_place(program_search *search, char place[PATH_MAX]) {
    while (search->folders != NULL) {
        const char *folder = search->folders;
        size_t length = strcspn(folder, ":");
        search->folders = folder[length] == ':' ? folder + length + 1 : NULL;
        if (length + 1 + strlen(search->name) < PATH_MAX) {
            stpcpy(stpcpy(mempcpy(place, folder, length), length > 0 ? "/" : ""), search->name);
            return true;
        }
    }
    return false;
}

static void close_up_to_limit(int kept, long limit) {
    for (int fd = STANDARD_STREAMS; fd < limit && fd < INT_MAX; fd++) {
        if (fd != kept) {
            close(fd);
        }
    }
}

#if PLATFORM_LINUX

#include <sys/syscall.h>

/* Unlike fork, it copies nothing, and so does not fail in a JVM that has most of the memory. */
#define FORK vfork

/* The limit may be a billion, so /proc is asked. readdir would allocate. */
static void close_others(int kept, long limit) {
    int folder = open("/proc/self/fd", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) {
        close_up_to_limit(kept, limit);
        return;
    }
    enum { LENGTH_AT = 16, NAME_AT = 19 }; /* in a linux_dirent64 */
    char entries[1024];
    for (long filled = 0; (filled = syscall(SYS_getdents64, folder, entries, sizeof entries)) > 0;) {
        uint16_t length = 0;
        for (long at = 0; at < filled; at += length) {
            memcpy(&length, entries + at + LENGTH_AT, sizeof length);
            int fd = 0;
            for (const char *digit = entries + at + NAME_AT; *digit >= '0'; digit++) {
                fd = fd * 10 + (*digit - '0');
            }
            if (fd >= STANDARD_STREAMS && fd != kept && fd != folder) {
                close(fd);
            }
        }
    }
}

void platform_note_program_name(const char *name) {
    (void)name;
}

bool platform_program_path(char path[PATH_MAX]) {
    return realpath("/proc/self/exe", path) != NULL;
}

#else

#define FORK fork
#define close_others close_up_to_limit

static const char *program_name;

void platform_note_program_name(const char *name) {
    program_name = name;
}

bool platform_program_path(char path[PATH_MAX]) {
    char place[PATH_MAX];
    struct stat facts;
    for (program_search search = search_for(program_name != NULL ? program_name : "");
         next_place(&search, place);) {
        if (stat(place, &facts) == 0 && S_ISREG(facts.st_mode) && access(place, X_OK) == 0) {
            return realpath(place, path) != NULL;
        }
    }
    return false;
}

#endif

/* What the child needs, and could not safely find out itself. */
typedef struct {
    const spawn_plan *plan;
    program_search search;
    long descriptor_limit;
    int report; /* a pipe that takes the errno of a failure, and that exec closes */
} launch;

/* Returns only with an errno. The child may share its parent's memory, so it writes only to its own stack and
 * calls only what a signal handler may. Signals stay blocked until no handler of the parent's is left. */
static int become(const launch *l) {
    const spawn_plan *plan = l->plan;
    for (int number = 1; number < NSIG; number++) {
        sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    }
    if ((plan->leads_group && setpgid(0, 0) != 0) ||
        (plan->directory != NULL && chdir(plan->directory) != 0)) {
        return errno;
    }
    for (int fd = 0; fd < STANDARD_STREAMS; fd++) {
        if (dup2(plan->streams[fd], fd) < 0 || fcntl(fd, F_SETFD, 0) != 0) {
            return errno;
        }
    }
    if (plan->closes_others) {
        close_others(l->report, l->descriptor_limit);
    }
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    int fault = ENOENT;
    char place[PATH_MAX];
    for (program_search search = l->search; next_place(&search, place);) {
        execve(place, plan->arguments, plan->environment);
        if (errno != EACCES && errno != ENOENT && errno != ENOTDIR) {
            return errno;
        }
        fault = fault == EACCES ? fault : errno;
    }
    return fault;
}

__attribute__((noinline, noreturn)) static void become_or_report(const launch *l) {
    int fault = become(l);
    _exit(write(l->report, &fault, sizeof fault) < 0 ? 126 : 127);
}

/* Apart from its caller, so that the child of vfork can overwrite none of that one's variables. */
__attribute__((noinline)) static pid_t fork_to_become(const launch *l) {
    pid_t child = FORK(); // NOLINT(clang-analyzer-security.insecureAPI.vfork)
    if (child == 0) {
        become_or_report(l); // NOLINT(clang-analyzer-unix.Vfork)
    }
    return child;
}

int platform_spawn(const spawn_plan *plan, pid_t *child) {
    int report[2];
    if (platform_pipe(report) != 0) {
        return errno;
    }
    launch l = {plan, search_for(plan->arguments[0]), sysconf(_SC_OPEN_MAX), report[1]};
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    platform_pause_new_pipes();
    *child = fork_to_become(&l);
    int fault = *child < 0 ? errno : 0;
    platform_resume_new_pipes();
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    close(report[1]);
    if (fault == 0 && TEMP_FAILURE_RETRY(read(report[0], &fault, sizeof fault)) > 0) {
        TEMP_FAILURE_RETRY(waitpid(*child, NULL, 0));
    }
    close(report[0]);
    return fault;
}
