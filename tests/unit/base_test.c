/* Buffers, errors, UTF-8, text in messages, patterns and the machine's limits. */
#include "base/escape.h"
#include "base/machine.h"
#include "base/os.h"
#include "base/regex.h"
#include "base/utf8.h"
#include "base/warning.h"
#include "support/unit.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static int fail_every_call(os_call call) {
    return call == OS_ALLOCATE ? ENOMEM : EIO;
}

TEST(a_buffer_keeps_its_bytes_through_growth_and_failure) {
    buffer b = {0};
    recut_error err;
    for (size_t i = 0; i < 1000; i++) {
        assert_int_equal(buffer_printf(&b, &err, "%03zu", i), RECUT_OK);
        memset(b.data + b.length + 1, 0xFF, b.capacity + BUFFER_PADDING - b.length - 1);
    }
    assert_int_equal(buffer_reserve(&b, SIZE_MAX, &err), RECUT_NO_MEMORY);
    os_fault_hook = fail_every_call;
    recut_status status = buffer_reserve(&b, MIB, &err);
    os_fault_hook = NULL;
    assert_int_equal(status, RECUT_NO_MEMORY);
    assert_int_equal(b.length, 3000);
    assert_memory_equal(b.data, "000001002", 9);
    assert_string_equal(b.data + 2994, "998999");
    buffer_recycle(&b);
    assert_true(b.length == 0 && b.capacity >= 3000);
    assert_int_equal(buffer_reserve(&b, 64 * MIB, &err), RECUT_OK);
    buffer_recycle(&b);
    assert_null(b.data);
}

TEST(an_error_gives_the_reason_and_never_overflows) {
    recut_error err = {.offset = 7, .line = 7};
    assert_int_equal(FAIL_OS(&err, ENOENT, "cannot open %s", "a"), RECUT_IO);
    assert_string_equal(err.text, "cannot open a: No such file or directory");
    assert_true(err.code == RECUT_IO && err.os_errno == ENOENT && err.offset == 0 && err.line == 0);
    for (size_t i = 0; i < 3; i++) {
        error_append(&err, "%3000s", "");
    }
    assert_int_equal(strlen(err.text), LONGEST_MESSAGE - 1);
}

TEST(transfers_are_whole_and_descriptors_close_on_exec) {
    int fd = os_open(P_tmpdir, O_TMPFILE | O_RDWR, 0600);
    int ends[2];
    assert_int_equal(os_pipe(ends), 0);
    assert_true((fcntl(fd, F_GETFD) & fcntl(ends[0], F_GETFD) & fcntl(ends[1], F_GETFD)) == FD_CLOEXEC);
    assert_int_equal(os_write(fd, "abcdef", 6), 6);
    assert_int_equal(os_pwrite_all(fd, "XYZ", 3, 5), 0);
    char bytes[16] = "";
    assert_int_equal(os_pread_all(fd, bytes, sizeof bytes, 3), 5);
    assert_string_equal(bytes, "deXYZ");

    os_fault_hook = fail_every_call;
    bool all_failed = os_write(fd, "a", 1) == -1 && os_pwrite_all(fd, "a", 1, 0) == -1 &&
                      os_pread_all(fd, bytes, 1, 0) == -1 && os_fsync(fd) == -1 && errno == EIO;
    os_fault_hook = NULL;
    assert_true(all_failed);
    close(fd);
    close(ends[0]);
    close(ends[1]);
}

/* In LENGTH bytes, which may be more than CODE needs. */
static void encode(uint32_t code, size_t length, uint8_t *bytes) {
    for (size_t i = length - 1; i > 0; i--, code >>= 6) {
        bytes[i] = (uint8_t)(0x80 | (code & 0x3F));
    }
    bytes[0] = (uint8_t)(length == 1 ? code : 0xFF00U >> length | code);
}

TEST(utf8_is_the_shortest_form_of_a_scalar_value) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000, 0x200000};
    for (size_t length = 1; length <= 4; length++) {
        for (uint32_t code = 0; code < least[length + 1]; code++) {
            uint8_t bytes[4];
            encode(code, length, bytes);
            bool valid = code >= least[length] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
            assert_int_equal(utf8_character_length(bytes, length), valid ? length : 0);
            assert_true(!valid || utf8_character_length(bytes, 1) == length);
        }
    }
}

TEST(bad_utf8_is_seen_at_every_place) {
    static const char *const pieces[] = {"\xE6\x9D\xB1", "\x80", "\xE6\x9D", "\xC3\xC3\xA9",
                                         "\xF8\x88\x80\x80\x80"};
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        for (int before = 0; before < 20; before++) {
            for (int after = 0; after < 10; after++) {
                char text[64];
                snprintf(text, sizeof text, "%*s%s%*s", before, "", pieces[i], after, "");
                assert_int_equal(utf8_is_valid(text, strlen(text)), i == 0);
            }
        }
    }
}

TEST(escaped_text_cannot_drive_a_terminal) {
    assert_string_equal(ESCAPED("a\tb\r\n東"), "a\\tb\\r\\n東");
    assert_string_equal(ESCAPED("\x1B[2J\x7F"), "\\x1b[2J\\x7f");
    assert_string_equal(ESCAPED("\xC2\x9B \xE2\x80\xAE\xE2\x80\xAC\xE2\x81\xA6\xE2\x81\xA9"),
                        "\\xc2\\x9b \\xe2\\x80\\xae\\xe2\\x80\\xac\\xe2\\x81\\xa6\\xe2\\x81\\xa9");
    assert_string_equal(ESCAPED_BYTES("\0\xFF\xE6\x9D", 4), "\\x00\\xff\\xe6\\x9d");
    assert_string_equal(escaped_excerpt("a東京", 7, 2).text, "a東...");
    static const char zeros[2000];
    escaped_text cut = escaped_excerpt(zeros, sizeof zeros, sizeof zeros);
    assert_string_equal(cut.text + strlen(cut.text) - strlen("\\x00..."), "\\x00...");
}

typedef struct {
    const char *pattern;
    unsigned flags;
    const char *subject;
    const char *capture; /* NULL for no match */
} search_row;

static void check_search(const search_row *row) {
    regex *r = NULL;
    regex_match *match = NULL;
    buffer subject = {0};
    recut_error err;
    assert_int_equal(regex_compile(slice_of(row->pattern), row->flags, &r, &err), RECUT_OK);
    assert_int_equal(buffer_append(&subject, row->subject, strlen(row->subject), &err), RECUT_OK);
    assert_int_equal(regex_search(r, buffer_slice(&subject), &match, &err),
                     row->capture ? RECUT_OK : RECUT_END);
    if (row->capture != NULL) {
        assert_true(slice_equal(regex_capture(r, match, buffer_slice(&subject)), slice_of(row->capture)));
        bool possible[256];
        regex_first_bytes(r, possible);
        assert_true(possible[(uint8_t)row->subject[0]]);
    }
    buffer_free(&subject);
    regex_match_free(match);
    regex_free(r);
}

TEST(patterns_match_bytes_or_characters) {
    static const search_row rows[] = {
        {"b+", 0, "abbc", "bb"},
        {"^(\\d+)-(\\d+)", 0, "12-34", "12"},
        {"(x)?b", 0, "ab", ""},
        {"^b$", 0, "a\nb", NULL},
        {"^b$", REGEX_EACH_LINE, "a\rb\r\nc", "b"},
        {"^error", REGEX_CASELESS, "ERROR", "ERROR"},
        {"^(?i)warn|^\\[", 0, "Warn", "Warn"},
        {"a.(", REGEX_LITERAL | REGEX_EACH_LINE, "ab( a.(", "a.("},
        {"^.", 0, "東", "\xE6"},
        {"(*UTF)^.", 0, "東", "東"},
        {"^[東京]", 0, "京都", "京"},
        {"東.", 0, "東\xFF", NULL},
        {"東", 0, "\xFF東", "東"},
        {"^É", REGEX_CASELESS, "été", "é"},
        {"東\\S+", 0, "東京都 x", "東京都"},
        {"(*UTF)^\\D\\W", 0, "東京1", "東京"},
        {"東\\S", 0, "東\xFF", NULL},
        {"^\\p{Han}+", 0, "北京 x", "北京"},
        {"^\\P{L}", 0, "é", NULL},
        {"^\\pL\\S", 0, "éé", "éé"},
        {"^\\X", 0, "e\xCC\x81x", "e\xCC\x81"},
        {"^\\x{e9}", REGEX_CASELESS, "É", "É"},
        {"\\x{e9}", 0, "caf\xE9", "\xE9"},
        {"\\x{e9}", 0, "長", NULL},
        {"\\o{351}", 0, "é", "é"},
        {"\\N{U+e9}", 0, "é", "é"},
        {"[\\x{4e00}-\\x{9fff}]", 0, "\xFF北", "北"},
        {"\\h|\\v", 0, "à全", NULL},
        {"(*UCP)^\\w", 0, "é", "é"},
        {"(*CR)(*UTF)^.", 0, "東", "東"},
        {"\\xe9", 0, "長", "\xE9"},
        {"\\x{41}.", 0, "A東", "A\xE6"},
        {"\\\\p.", 0, "\\p東", "\\p\xE6"},
        {"\\Q\\X\\E.", 0, "\\X東", "\\X\xE6"},
        {"\\X", REGEX_LITERAL, "\\X", "\\X"},
        {"\\R", 0, "全Å", NULL},
        {"a\\Rb", 0, "a\r\nb", "a\r\nb"},
        {"(*NO_JIT)^a+", 0, "aab", "aa"},
        {"^(?<!x)(?=b)", 0, "b", ""},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        check_search(&rows[i]);
    }
}

static recut_status search_run(const char *pattern, size_t length, size_t *captured, recut_error *err) {
    regex *r = NULL;
    regex_match *match = NULL;
    buffer subject = {0};
    assert_int_equal(regex_compile(slice_of(pattern), 0, &r, err), RECUT_OK);
    assert_int_equal(buffer_reserve(&subject, length, err), RECUT_OK);
    memset(subject.data, 'a', subject.length = length);
    recut_status status = regex_search(r, buffer_slice(&subject), &match, err);
    *captured = status == RECUT_OK ? regex_capture(r, match, buffer_slice(&subject)).length : 0;
    buffer_free(&subject);
    regex_match_free(match);
    regex_free(r);
    return status;
}

TEST(backtracking_has_much_memory_but_not_all) {
    static const char *const patterns[] = {"^((a|b)*)$", "(*NO_JIT)^((a|b)*)$"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        size_t captured = 0;
        recut_error err;
        assert_int_equal(search_run(patterns[i], 100000, &captured, &err), RECUT_OK);
        assert_int_equal(captured, 100000);
        assert_int_equal(search_run(patterns[i], 4 * MIB, &captured, &err), RECUT_LIMIT);
        assert_mentions(err.text, "over 64M");
    }
}

TEST(a_wrong_pattern_is_named_with_its_place) {
    regex *r = NULL;
    recut_error err;
    assert_int_equal(regex_compile(slice_of("ab(\x1B"), 0, &r, &err), RECUT_USAGE);
    assert_null(r);
    assert_mentions(err.text, "'ab(\\x1b' is wrong at offset 4");
}

TEST(the_cpus_are_those_allowed) {
    cpu_set_t before;
    cpu_set_t one;
    assert_int_equal(sched_getaffinity(0, sizeof before, &before), 0);
    assert_true(!PLATFORM_LINUX || machine_cpus() <= (size_t)CPU_COUNT(&before));
    CPU_ZERO(&one);
    CPU_SET((size_t)sched_getcpu(), &one);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    /* POSIX knows only how many there are. */
    assert_in_range(machine_cpus(), 1, PLATFORM_LINUX ? 1 : (size_t)sysconf(_SC_NPROCESSORS_ONLN));
    assert_int_equal(sched_setaffinity(0, sizeof before, &before), 0);
    assert_in_range(machine_memory(), MIB,
                    (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE));
}

static const recut_diagnostic any_warning = {.code = "title", .text = ""};

static void wait_twice(void *barrier, const recut_diagnostic *warning) {
    (void)warning;
    pthread_barrier_wait(barrier);
    pthread_barrier_wait(barrier);
}

static void *warn_slowly(void *barrier) {
    warning_give((warning_handler){.take = wait_twice, .context = barrier}, &any_warning);
    return NULL;
}

static void exit_well(void *context, const recut_diagnostic *warning) {
    (void)context;
    (void)warning;
    _exit(0);
}

TEST(a_child_can_warn_though_another_thread_was_warning_at_the_fork) {
    pthread_barrier_t barrier;
    pthread_t thread;
    pthread_barrier_init(&barrier, NULL, 2);
    assert_int_equal(pthread_create(&thread, NULL, warn_slowly, &barrier), 0);
    pthread_barrier_wait(&barrier);
    pid_t child = fork();
    if (child == 0) {
        alarm(10);
        warning_give((warning_handler){.take = exit_well}, &any_warning);
        _exit(1);
    }
    pthread_barrier_wait(&barrier);
    pthread_join(thread, NULL);
    pthread_barrier_destroy(&barrier);
    int ending = -1;
    assert_int_equal(waitpid(child, &ending, 0), child);
    assert_int_equal(ending, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_buffer_keeps_its_bytes_through_growth_and_failure),
        cmocka_unit_test(a_child_can_warn_though_another_thread_was_warning_at_the_fork),
        cmocka_unit_test(an_error_gives_the_reason_and_never_overflows),
        cmocka_unit_test(transfers_are_whole_and_descriptors_close_on_exec),
        cmocka_unit_test(utf8_is_the_shortest_form_of_a_scalar_value),
        cmocka_unit_test(bad_utf8_is_seen_at_every_place),
        cmocka_unit_test(escaped_text_cannot_drive_a_terminal),
        cmocka_unit_test(patterns_match_bytes_or_characters),
        cmocka_unit_test(backtracking_has_much_memory_but_not_all),
        cmocka_unit_test(a_wrong_pattern_is_named_with_its_place),
        cmocka_unit_test(the_cpus_are_those_allowed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
