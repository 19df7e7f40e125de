/* The one dispatch. Each *_kernel.c is compiled once for every instruction set; callers reach its functions
 * through a table indexed by the isa chosen here. */
#ifndef RECUT_SIMD_ISA_H
#define RECUT_SIMD_ISA_H

#include "base/error.h"

#include <stdbool.h>

/* Slowest first. */
#if defined(__x86_64__)
#define FOR_EACH_ISA(X, name) X(name, portable) X(name, avx2) X(name, avx512)
#elif defined(__aarch64__)
#define FOR_EACH_ISA(X, name) X(name, portable) X(name, neon)
#else
#define FOR_EACH_ISA(X, name) X(name, portable)
#endif

#define ISA_JOIN(name, suffix) name##_##suffix
#define ISA_LIST(name, suffix) ISA_JOIN(name, suffix),
#define ISA_DECLARE(name, suffix) name##_kernel ISA_JOIN(name, suffix);

typedef enum { FOR_EACH_ISA(ISA_LIST, ISA) ISA_COUNT } isa;

/* After `typedef RESULT name_kernel(PARAMETERS);`, declares every build of it and the table `name[isa]`. */
#define DECLARE_KERNEL(name)                                                                                 \
    FOR_EACH_ISA(ISA_DECLARE, name)                                                                          \
    static name##_kernel *const name[ISA_COUNT] __attribute__((unused)) = {FOR_EACH_ISA(ISA_LIST, name)}

const char *isa_name(isa which);
bool isa_usable(isa which);

/* The one that RECUT_SIMD names, else the fastest that this CPU and system can run. */
recut_status isa_choose(isa *chosen, recut_error *err);

#endif
