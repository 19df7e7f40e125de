#include "simd/isa.h"

#include "base/escape.h"

#include <stdlib.h>

#define ISA_NAME(unused, suffix) #suffix,

const char *isa_name(isa which) {
    static const char *const names[ISA_COUNT] = {FOR_EACH_ISA(ISA_NAME, _)};
    return names[which];
}

/* The features are those that cmake/Library.cmake compiles each kernel with. The builtin also checks that
 * the system saves the wide registers. NEON is part of the 64-bit Arm baseline. */
bool isa_usable(isa which) {
#if defined(__x86_64__)
    __builtin_cpu_init();
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt") &&
                __builtin_cpu_supports("pclmul");
    bool avx512 = avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                  __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vbmi2");
    return which == ISA_portable || (which == ISA_avx2 ? avx2 : avx512);
#else
    return which < ISA_COUNT;
#endif
}

recut_status isa_choose(isa *chosen, recut_error *err) {
    const char *forced = getenv("RECUT_SIMD");
    bool any = forced == NULL || forced[0] == '\0';
    for (isa which = ISA_COUNT; which-- > 0;) {
        if (isa_usable(which) && (any || strcmp(forced, isa_name(which)) == 0)) {
            *chosen = which;
            return RECUT_OK;
        }
    }
    error_set(err, RECUT_USAGE, 0,
              "RECUT_SIMD=%s is not a kernel that this CPU can run; it has:", ESCAPED(any ? "" : forced));
    for (isa which = 0; which < ISA_COUNT; which++) {
        if (isa_usable(which)) {
            error_append(err, " %s", isa_name(which));
        }
    }
    return RECUT_USAGE;
}
