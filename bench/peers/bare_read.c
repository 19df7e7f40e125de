/* Usage: bare_read FILE
 * The least that a reader on two cores can do: each thread reads every other range, and counts its LFs. */
#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { THREADS = 2, RANGE = 256 * 1024, LANES = 64, STEP = 128 * LANES };

typedef struct {
    int fd;
    off_t first;
    uint64_t count;
    _Alignas(4096) uint8_t bytes[RANGE];
} share;

/* Sums that are a byte wide stay in vectors. */
static uint64_t count_line_feeds(const uint8_t *bytes, size_t length) {
    uint64_t count = 0;
    size_t at = 0;
    for (; at + STEP <= length; at += STEP) {
        uint8_t sums[LANES] = {0};
        for (const uint8_t *p = bytes + at; p < bytes + at + STEP; p += LANES) {
            for (size_t i = 0; i < LANES; i++) {
                sums[i] = (uint8_t)(sums[i] + (p[i] == '\n'));
            }
        }
        for (size_t i = 0; i < LANES; i++) {
            count += sums[i];
        }
    }
    for (; at < length; at++) {
        count += bytes[at] == '\n';
    }
    return count;
}

static void *read_share(void *argument) {
    share *s = argument;
    ssize_t got = 0;
    for (off_t at = s->first; (got = pread(s->fd, s->bytes, RANGE, at)) > 0; at += (off_t)THREADS * RANGE) {
        s->count += count_line_feeds(s->bytes, (size_t)got);
    }
    return got == 0 ? s : NULL;
}

int main(int argc, char **argv) {
    static share shares[THREADS];
    shares[0].fd = shares[1].fd = argc == 2 ? open(argv[1], O_RDONLY) : -1;
    shares[1].first = RANGE;
    pthread_t other;
    void *other_share = NULL;
    if (pthread_create(&other, NULL, read_share, &shares[1]) != 0 || read_share(&shares[0]) == NULL ||
        pthread_join(other, &other_share) != 0 || other_share == NULL) {
        fputs("bare_read: cannot read the file\n", stderr);
        return EXIT_FAILURE;
    }
    printf("%" PRIu64 "\n", shares[0].count + shares[1].count);
    return EXIT_SUCCESS;
}
