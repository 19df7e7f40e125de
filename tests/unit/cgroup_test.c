/* Control groups of both versions, in a made-up /proc and /sys. */
#include "support/unit.h"

#include "base/cgroup.h"
#include "base/tree.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#define NONE UINT64_MAX

typedef struct {
    const char *groups;
    const char *files[4][2];
    uint64_t cpus, memory;
} machine;

static const machine machines[] = {
    {"0::/a/b\n",
     {{"a/b/cpu.max", "max 100000\n"},
      {"a/cpu.max", "250000 100000\n"},
      {"a/b/memory.max", "500\n"},
      {"memory.max", "max\n"}},
     3,
     500},
    {"4:memory:/a/b\n3:cpuset:/c\n2:cpuacct,cpu:/a\n0::/\n",
     {{"memory/a/b/memory.limit_in_bytes", "9223372036854771712\n"},
      {"memory/a/memory.limit_in_bytes", "700\n"},
      {"cpu/a/cpu.cfs_quota_us", "200000\n"},
      {"cpu/a/cpu.cfs_period_us", "100000\n"}},
     2,
     700},
    /* A container, whose own group is mounted as the root. */
    {"4:memory:/docker/x\n2:cpu,cpuacct:/docker/x\n",
     {{"memory/memory.limit_in_bytes", "900\n"},
      {"cpu/cpu.cfs_quota_us", "-1\n"},
      {"cpu/cpu.cfs_period_us", "100000\n"}},
     NONE,
     900},
    {"3:cpuset:/a\n", {{"cpu/a/cpu.cfs_quota_us", "1\n"}}, NONE, NONE},
};

static void write_file(const char *root, const char *folder, const char *name, const char *text) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s/%s", root, folder, name);
    for (char *slash = strchr(path + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    FILE *file = fopen(path, "we");
    assert_true(file != NULL && fputs(text, file) >= 0 && fclose(file) == 0);
}

TEST(the_tightest_limit_on_the_way_to_the_root_counts) {
    for (const machine *m = machines; m < machines + sizeof machines / sizeof *m; m++) {
        char root[] = "/tmp/recut-test-XXXXXX";
        assert_non_null(mkdtemp(root));
        write_file(root, "proc/self", "cgroup", m->groups);
        for (size_t i = 0; i < 4 && m->files[i][0] != NULL; i++) {
            write_file(root, "sys/fs/cgroup", m->files[i][0], m->files[i][1]);
        }
        assert_int_equal(cgroup_cpus(root), m->cpus);
        assert_int_equal(cgroup_memory(root), m->memory);
        tree_remove(root);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_tightest_limit_on_the_way_to_the_root_counts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
