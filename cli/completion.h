/* Completion scripts for shells, written to standard output from the tables of verbs and flags. */
#ifndef RECUT_CLI_COMPLETION_H
#define RECUT_CLI_COMPLETION_H

void completion_print_bash(void);
void completion_print_zsh(void);

#endif
