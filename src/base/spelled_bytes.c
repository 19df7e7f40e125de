#include "base/spelled_bytes.h"

#include "base/ascii.h"
#include "base/escape.h"

#include <stdio.h>

spelled_bytes bytes_spelled(slice bytes) {
    spelled_bytes spelled = {""};
    size_t used = 0;
    for (size_t at = 0; at < bytes.length && used + sizeof "\\xHH" <= sizeof spelled.text;) {
        uint8_t byte = bytes.data[at];
        size_t length = printable_length(bytes.data + at, bytes.length - at);
        char *end = spelled.text + used;
        if (byte == '\\' && at + 1 < bytes.length && bytes.data[at + 1] != 'N') {
            used += (size_t)sprintf(end, "\\\\");
        } else if (length > 0) {
            used += (size_t)sprintf(end, "%.*s", (int)length, (const char *)bytes.data + at);
        } else if (is_one_of(byte, "\n\r\t")) {
            used += (size_t)sprintf(end, "\\%c", byte == '\n' ? 'n' : byte == '\r' ? 'r' : 't');
        } else {
            used += (size_t)sprintf(end, "\\x%02x", byte);
        }
        at += max_size(length, 1);
    }
    return spelled;
}
