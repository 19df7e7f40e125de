/* The man page, written to standard output from the tables of verbs and flags. */
#ifndef RECUT_CLI_MANUAL_H
#define RECUT_CLI_MANUAL_H

void manual_print(void);

#endif
