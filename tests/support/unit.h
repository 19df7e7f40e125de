/* cmocka, with the headers that it needs before it. */
#ifndef RECUT_TESTS_SUPPORT_UNIT_H
#define RECUT_TESTS_SUPPORT_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)

#define assert_mentions(text, words)                                                                         \
    do {                                                                                                     \
        if (strstr(text, words) == NULL) {                                                                   \
            fail_msg("\"%s\" lacks \"%s\"", text, words);                                                    \
        }                                                                                                    \
    } while (0)

#endif
