#include "base/cgroup.h"

#include "base/bytes.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const char *controller;
    const char *file;                  /* of version 2: "LIMIT" or "LIMIT PERIOD" */
    const char *old_file, *old_period; /* of version 1 */
} resource;

/* What is absent or is no positive number, such as "max" or -1, is 0. */
static void read_numbers(const char *folder, const char *name, uint64_t numbers[2]) {
    char text[2 * PATH_MAX];
    snprintf(text, sizeof text, "%s/%s", folder, name);
    FILE *file = fopen(text, "re");
    if (file == NULL) {
        return;
    }
    char *rest = fgets(text, sizeof text, file);
    fclose(file);
    if (rest != NULL && text[0] != '-') {
        numbers[0] = strtoull(text, &rest, 10);
        numbers[1] = strtoull(rest, NULL, 10);
    }
}

static uint64_t limit_in(const char *folder, const resource *r, bool is_old) {
    uint64_t numbers[3] = {0};
    read_numbers(folder, is_old ? r->old_file : r->file, numbers);
    if (is_old && r->old_period != NULL) {
        read_numbers(folder, r->old_period, numbers + 1);
    }
    return numbers[0] == 0 ? UINT64_MAX : (numbers[0] - 1) / max_size(numbers[1], 1) + 1;
}

static bool lists(char *controllers, const char *wanted) {
    while (controllers != NULL) {
        if (strcmp(strsep(&controllers, ","), wanted) == 0) {
            return true;
        }
    }
    return false;
}

/* LINE is ID:CONTROLLERS:GROUP, with no controllers in version 2. A container may see its own group as the
 * root, which the walk reaches last. */
static uint64_t limit_along(const char *root, char *line, const resource *r) {
    strsep(&line, ":");
    char *controllers = strsep(&line, ":");
    bool is_old = line != NULL && controllers[0] != '\0';
    if (line == NULL || (is_old && !lists(controllers, r->controller))) {
        return UINT64_MAX;
    }
    uint64_t limit = UINT64_MAX;
    for (char *end = strchr(line, '\n'); end != NULL; end = strrchr(line, '/')) {
        *end = '\0';
        char folder[PATH_MAX + 64];
        snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%s", root, is_old ? r->controller : "", line);
        limit = min_size(limit, limit_in(folder, r, is_old));
    }
    return limit;
}

static uint64_t limit_of(const char *root, const resource *r) {
    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *file = fopen(line, "re");
    if (file == NULL) {
        return UINT64_MAX;
    }
    uint64_t limit = UINT64_MAX;
    while (fgets(line, sizeof line, file) != NULL) {
        limit = min_size(limit, limit_along(root, line, r));
    }
    fclose(file);
    return limit;
}

uint64_t cgroup_cpus(const char *root) {
    return limit_of(root, &(resource){"cpu", "cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"});
}

uint64_t cgroup_memory(const char *root) {
    return limit_of(root, &(resource){"memory", "memory.max", "memory.limit_in_bytes", NULL});
}
