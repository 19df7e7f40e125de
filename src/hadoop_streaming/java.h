/* Java's rules for text and numbers, where they show in what Hadoop writes. */
#ifndef RECUT_HADOOP_STREAMING_JAVA_H
#define RECUT_HADOOP_STREAMING_JAVA_H

#include "base/bytes.h"

/* What TEXT becomes on its way through a String: each invalid sequence turns into U+FFFD.
 * *REPAIRED is TEXT itself, or lies in ROOM. */
recut_status java_repair(slice text, buffer *room, slice *repaired, recut_error *err);

/* String.hashCode and String.compareTo, which go by UTF-16 units, on valid UTF-8. */
uint32_t java_string_hash(slice text);
int java_string_compare(slice a, slice b);

/* Double.parseDouble. It may change TEXT, which a NUL follows. */
bool java_parse_double(char *text, size_t length, double *value);

typedef struct {
    char text[40];
} java_double_text;

/* Double.toString: the fewest digits that tell VALUE from its neighbours, as 1.0, 0.001 or 1.0E7. */
java_double_text java_double_spelled(double value);

#endif
