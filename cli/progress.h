/* A line on a terminal's standard error that follows work which takes longer than a second. */
#ifndef RECUT_CLI_PROGRESS_H
#define RECUT_CLI_PROGRESS_H

#include "invocation.h"

/* Follows the options' watch, if there is a terminal to show it on. */
void progress_start(const invocation *call);

/* Call it before writing the output. It ends the progress line if the output may reach the same screen.
 * One thread at a time. */
void progress_give_way(const invocation *call);

/* Removes the line. It may be called at any time, and again. */
void progress_stop(void);

#endif
