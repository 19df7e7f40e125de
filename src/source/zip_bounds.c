/* An archive ends with its directory and a record that gives the directory's offset and size. Offsets count
 * from the archive's own start, so what they fall short by lies before it. The layout is in PKWARE's APPNOTE,
 * 4.3.14 to 4.3.16. */
#include "source/zip_bounds.h"

#include "base/escape.h"
#include "base/os.h"

#include <errno.h>

#define END_MAGIC "PK\5\6"
#define LOCATOR_MAGIC "PK\6\7"

enum { MAGIC_BYTES = 4, END_BYTES = 22, LOCATOR_BYTES = 20, END64_BYTES = 56, LONGEST_COMMENT = UINT16_MAX };

static uint64_t number_at(const uint8_t *bytes, size_t width) {
    uint64_t number = 0;
    while (width > 0) {
        number = number << 8 | bytes[--width];
    }
    return number;
}

static bool has_magic(const uint8_t *bytes, const char *magic) {
    return memcmp(bytes, magic, MAGIC_BYTES) == 0;
}

/* The length of the archive before the end record at AT in TAIL, by that record's own account. */
static uint64_t length_before(slice tail, size_t at) {
    const uint8_t *record = tail.data + at;
    bool is_zip64 = at >= LOCATOR_BYTES && has_magic(record - LOCATOR_BYTES, LOCATOR_MAGIC);
    return is_zip64 ? number_at(record - LOCATOR_BYTES + 8, 8) + END64_BYTES + LOCATOR_BYTES
                    : number_at(record + 12, 4) + number_at(record + 16, 4);
}

/* TAIL starts at OFFSET. */
static zip_bounds find_in(slice tail, uint64_t offset) {
    for (size_t after = tail.length; after >= END_BYTES; after--) {
        size_t at = after - END_BYTES;
        size_t end = after + number_at(tail.data + after - 2, 2);
        if (has_magic(tail.data + at, END_MAGIC) && end <= tail.length) {
            bool is_last = memmem(tail.data + end, tail.length - end, ZIP_MEMBER_MAGIC, MAGIC_BYTES) == NULL;
            return (zip_bounds){offset + at - min_size(length_before(tail, at), offset + at),
                                is_last ? offset + end : 0};
        }
    }
    return (zip_bounds){0};
}

/* Bytes that are no longer there are read as zeros. */
static recut_status read_at(int fd, const char *path, uint64_t offset, uint8_t *bytes, size_t length,
                            recut_error *err) {
    memset(bytes, 0, length);
    return os_pread_all(fd, bytes, length, offset) < 0 ? FAIL_OS(err, errno, "%s: cannot read", ESCAPED(path))
                                                       : RECUT_OK;
}

recut_status zip_bounds_find(int fd, const char *path, uint64_t before, zip_bounds *found, recut_error *err) {
    size_t length = min_size(before, LOCATOR_BYTES + END_BYTES + LONGEST_COMMENT);
    buffer tail = {0};
    TRY(buffer_reserve(&tail, length, err));
    recut_status status = read_at(fd, path, before - length, tail.data, length, err);
    *found = find_in((slice){tail.data, length}, before - length);
    buffer_free(&tail);
    TRY(status);
    uint8_t first[MAGIC_BYTES];
    TRY(read_at(fd, path, found->begin, first, sizeof first, err));
    /* Otherwise there is only a gap after the directory, or damage that libzip will find. */
    if (!has_magic(first, ZIP_MEMBER_MAGIC) && !has_magic(first, END_MAGIC)) {
        found->begin = 0;
    }
    return RECUT_OK;
}
