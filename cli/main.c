/* From the command line to a verb, and from its outcome to a message and an exit status. */
#include "api/table_framing.h"
#include "base/escape.h"
#include "base/machine.h"
#include "base/platform/process.h"
#include "completion.h"
#include "help.h"
#include "invocation.h"
#include "manual.h"
#include "message.h"
#include "options/spelling.h"
#include "signals.h"
#include "simd/isa.h"
#include "status_line.h"
#include "suggestion.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

static bool is_word(const char *argument, const char *word) {
    return argument != NULL && strcmp(argument, word) == 0;
}

static bool is_help_flag(const char *argument) {
    return is_word(argument, "--help") || is_word(argument, "-h");
}

static recut_status find_verb(const char *name, verb_id *found, recut_error *err) {
    suggestion nearest = {.typed = slice_of(name)};
    for (*found = 0; *found < VERB_KINDS; ++*found) {
        if (is_word(name, verbs[*found].name)) {
            return RECUT_OK;
        }
        suggestion_offer(&nearest, verbs[*found].name);
    }
    error_set(err, RECUT_USAGE, 0, "'%s' is not a verb", ESCAPED(name));
    if (nearest.word != NULL) {
        error_append(err, "; did you mean %s?", nearest.word);
    }
    error_append(err, "\n  a verb comes first, as in `recut cat FILE`; `recut --help` lists them");
    return RECUT_USAGE;
}

static recut_status print_version(recut_error *err) {
    isa kernel = ISA_portable;
    TRY(isa_choose(&kernel, err));
    printf("recut %s (kernel: %s)\n", RECUT_VERSION, isa_name(kernel));
    return RECUT_OK;
}

/* TOPIC is a verb; NULL or a flag gets the overview. */
static recut_status print_help(const char *topic, recut_error *err) {
    if (topic == NULL || topic[0] == '-') {
        help_print_overview();
        return RECUT_OK;
    }
    verb_id which = VERB_KINDS;
    TRY(find_verb(topic, &which, err));
    help_print_verb(which);
    return RECUT_OK;
}

static recut_status generate(const char *kind, recut_error *err) {
    if (is_word(kind, "man")) {
        manual_print();
    } else if (is_word(kind, "bash")) {
        completion_print_bash();
    } else if (is_word(kind, "zsh")) {
        completion_print_zsh();
    } else {
        return FAIL(err, RECUT_USAGE, "--generate takes man, bash or zsh");
    }
    return RECUT_OK;
}

static void print_warning(void *context, const recut_diagnostic *warning) {
    (void)context;
    message_diagnostic(warning);
}

static recut_status run_verb(invocation *call, recut_error *err) {
    machine_fit_threads_to_address_space();
    machine_fit_allocator_to(options_memory(call->options));
    call->options->cancel = signals_catch();
    recut_options_on_diagnostic(call->options, print_warning, NULL);
    /* A job's inputs may lie on a cluster, and it must read the same records on either engine. */
    if (call->verb != VERB_INSPECT && call->verb != VERB_RUN && call->verb != VERB_STREAMING) {
        TRY(settle_json_lines(call->inputs, call->input_count, call->options, err));
    }
    status_line_start(call);
    if (call->verb == VERB_RUN) {
        status_line_give_way(call); /* a job writes its output without notice */
    }
    recut_status status = verbs[call->verb].run(call, err);
    status_line_stop();
    return status;
}

/* ARGUMENTS start with the verb. */
static recut_status carry_out(char *const *arguments, invocation *call, recut_error *err) {
    if (arguments[0] == NULL) {
        call->exit_status = EXIT_TROUBLE;
        return print_help(NULL, err);
    }
    if (is_help_flag(arguments[0]) || is_word(arguments[0], "help")) {
        return print_help(arguments[1], err);
    }
    if (is_word(arguments[0], "--version")) {
        return print_version(err);
    }
    if (is_word(arguments[0], "--generate")) {
        return generate(arguments[1], err);
    }
    verb_id which = VERB_KINDS;
    TRY(find_verb(arguments[0], &which, err));
    TRY(invocation_parse(which, arguments + 1, call, err));
    if (call->given[FLAG_HELP] != NULL || is_help_flag(arguments[1])) {
        return print_help(arguments[0], err);
    }
    return run_verb(call, err);
}

/* Any other broken pipe, one named by --rejects for instance, is a failure like the rest. */
static bool output_was_closed(const recut_error *err) {
    struct pollfd output = {.fd = STDOUT_FILENO};
    return err->os_errno == EPIPE && poll(&output, 1, 0) == 1;
}

/* A file opened later would otherwise take the number of a closed stream, and with it the messages. Each
 * stand-in faces the wrong way, so that using it still fails. */
static void occupy_closed_streams(void) {
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
        if (fcntl(fd, F_GETFD) == -1) {
            open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY);
        }
    }
}

int main(int argc, char **argv) {
    occupy_closed_streams();
    platform_note_program_name(argv[0]);
    setvbuf(stderr, NULL, _IOLBF, 0);
    invocation call = {0};
    recut_error err;
    recut_status status = carry_out(argv + (argc > 0), &call, &err);
    publish_failure(call.options, status, &err, &err);
    invocation_free(&call);
    if (status == RECUT_OK && fflush(stdout) != 0) {
        status = FAIL_OS(&err, errno, "cannot write to standard output");
    }
    signals_die_if_interrupted();
    if (status == RECUT_OK || output_was_closed(&err)) {
        return call.exit_status;
    }
    const recut_diagnostic failure = recut_error_diagnostic(&err);
    message_diagnostic(&failure);
    return call.verb == VERB_STREAMING && call.exit_status != 0 ? call.exit_status : EXIT_TROUBLE;
}
