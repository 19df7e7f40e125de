/* A line on a terminal's standard error that follows work which takes longer than a second. */
#ifndef RECUT_CLI_STATUS_LINE_H
#define RECUT_CLI_STATUS_LINE_H

#include "invocation.h"

/* Gives the options a progress and follows it, if there is a terminal to show it on. */
void status_line_start(const invocation *call);

/* Call it before writing the output. It ends the progress line if the output may reach the same screen.
 * One thread at a time. */
void status_line_give_way(const invocation *call);

/* Removes the line. It may be called at any time, and again. */
void status_line_stop(void);

#endif
