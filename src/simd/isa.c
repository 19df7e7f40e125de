#include "simd/isa.h"

#include "base/escape.h"

#include <pthread.h>
#include <stdlib.h>

#define ISA_NAME(unused, suffix) #suffix,

const char *isa_name(isa which) {
    static const char *const names[ISA_COUNT] = {FOR_EACH_ISA(ISA_NAME, _)};
    return names[which];
}

#if defined(__x86_64__)
#include <cpuid.h>

static bool avx2, avx512;

static bool has_all(unsigned features, unsigned wanted) {
    return (features & wanted) == wanted;
}

/* The features are those that cmake/Library.cmake compiles each kernel with, and the system must save their
 * registers. __builtin_cpu_supports needs a part of the runtime that zig lacks. */
static void probe_cpu(void) {
    enum { SAVES_YMM = 0x06, SAVES_ZMM = 0xE6 };
    unsigned a = 0, b = 0, c = 0, d = 0;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !has_all(c, bit_OSXSAVE | bit_AVX | bit_POPCNT | bit_PCLMUL) ||
        !__get_cpuid_count(7, 0, &a, &b, &c, &d)) {
        return;
    }
    unsigned saved = 0;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
    avx2 = has_all(saved, SAVES_YMM) && has_all(b, bit_AVX2 | bit_BMI | bit_BMI2);
    avx512 = avx2 && has_all(saved, SAVES_ZMM) && has_all(b, bit_AVX512F | bit_AVX512BW | bit_AVX512VL) &&
             has_all(c, bit_AVX512VBMI2);
}
#endif

/* NEON is part of the 64-bit Arm baseline. */
bool isa_usable(isa which) {
#if defined(__x86_64__)
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, probe_cpu);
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
