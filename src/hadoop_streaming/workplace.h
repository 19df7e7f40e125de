/* Where Streaming's commands run, and how their text becomes a program and arguments.
 *
 * As under Hadoop's local runner, commands see the current directory and the shipped files in it. If a
 * shipped file is not there already, they run in a private directory of links to both. */
#ifndef RECUT_HADOOP_STREAMING_WORKPLACE_H
#define RECUT_HADOOP_STREAMING_WORKPLACE_H

#include "hadoop_streaming/arguments.h"

/* All zeros to begin with. */
typedef struct {
    words sources, names; /* of the shipped files; the sources are absolute */
    buffer directory;     /* empty unless there is a private one */
} workplace;

/* Ships what -files, -file and -cacheFile name. */
recut_status workplace_open(workplace *w, const arguments *a, const char *tmp, recut_error *err);

/* Makes the argument vector for TEXT, the value of OPTION. A Java class is refused. */
recut_status workplace_command(const workplace *w, const char *option, const char *text, words *command,
                               recut_error *err);

void workplace_close(workplace *w);

#endif
