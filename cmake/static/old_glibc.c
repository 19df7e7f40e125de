/* Debian's archives were compiled for its own glibc. These stand in for the few functions that they call and
 * that glibc 2.17 lacks. They are hidden, so no other library sees them. */
#include <fcntl.h>
#include <stdint.h>
#include <time.h>
#include <unistd.h>

void arc4random_buf(void *bytes, size_t length);

/* expat salts its hash tables with this. Without /dev/urandom it gets what it would itself fall back on: the
 * time and an address. */
void arc4random_buf(void *bytes, size_t length) {
    int fd = open("/dev/urandom", O_RDONLY | O_CLOEXEC);
    if (fd < 0 || read(fd, bytes, length) != (ssize_t)length) {
        struct timespec now;
        clock_gettime(CLOCK_REALTIME, &now);
        uint64_t salt = (uint64_t)now.tv_nsec << 32 ^ (uintptr_t)bytes;
        for (size_t i = 0; i < length; i++) {
            ((uint8_t *)bytes)[i] = (uint8_t)(salt >> i % 8 * 8);
        }
    }
    if (fd >= 0) {
        close(fd);
    }
}
