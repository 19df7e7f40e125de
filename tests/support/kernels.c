#include "support/kernels.h"

#include "base/bytes.h"

#include <stdio.h>
#include <stdlib.h>

static kernel_list choose_kernels(void) {
    kernel_list list = {0};
    if (getenv("RECUT_SIMD") != NULL) {
        recut_error err;
        if (isa_choose(&list.each[list.count++], &err) != RECUT_OK) {
            fprintf(stderr, "%s\n", err.text);
            exit(EXIT_FAILURE);
        }
        return list;
    }
    for (isa which = 0; which < ISA_COUNT; which++) {
        if (isa_usable(which)) {
            list.each[list.count++] = which;
        }
    }
    return list;
}

static void print_kernels(const kernel_list *list) {
    static const char *const all[] = {"portable", "avx2", "avx512", "neon"};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        bool tested = false;
        for (size_t j = 0; j < list->count; j++) {
            tested |= strcmp(all[i], isa_name(list->each[j])) == 0;
        }
        printf("kernel %s: %s\n", all[i], tested ? "tested" : "NOT TESTED in this run");
    }
    fflush(stdout);
}

const kernel_list *kernels_under_test(void) {
    static kernel_list list;
    if (list.count == 0) {
        list = choose_kernels();
        print_kernels(&list);
    }
    return &list;
}
