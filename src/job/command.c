#include "job/command.h"

#include "base/escape.h"
#include "base/os.h"
#include "base/warning.h"
#include "job/child.h"
#include "job/environment.h"
#include "job/reporter.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { TAIL_LINES = 10, TAIL_LINE_BYTES = 200 };

/* Of a long line, its end. */
typedef struct {
    uint8_t bytes[TAIL_LINE_BYTES];
    size_t length;
    bool is_cut;
    uint64_t ordinal; /* among the lines that went to the log; UINT64_MAX if it did not */
} tail_line;

struct command {
    command_plan plan;
    child *child;
    bool has_input, finished;
    tail_line tail[TAIL_LINES]; /* a ring */
    uint64_t tail_count, logged_count;
};

static bool is_ignored(const command *c) {
    return !c->has_input && c->plan.who->step == STEP_REDUCE &&
           c->plan.engine->plan->drops_output_of_no_input;
}

static recut_status take_output(void *context, slice lines, recut_error *err) {
    const command *c = context;
    return is_ignored(c) ? RECUT_OK : c->plan.take_lines(c->plan.context, lines, err);
}

static void keep_in_tail(command *c, slice line, uint64_t ordinal) {
    tail_line *kept = &c->tail[c->tail_count++ % TAIL_LINES];
    kept->length = min_size(line.length, TAIL_LINE_BYTES);
    kept->ordinal = ordinal;
    kept->is_cut = kept->length < line.length;
    memcpy(kept->bytes, line.data + line.length - kept->length, kept->length);
}

static void add_to_log(const command *c, log_kind kind, const char *text) {
    task_log_add(&c->plan.engine->log, (log_origin){c->plan.turn, c->plan.who->step, kind}, text);
}

static void log_line(command *c, const char *remark, slice line) {
    keep_in_tail(c, line, c->logged_count);
    if (c->logged_count++ <= MOST_LOGGED_LINES) {
        char text[LONGEST_MESSAGE];
        snprintf(text, sizeof text, "%s task %" PRIu64 " %s: %s", step_name(c->plan.who->step),
                 c->plan.who->number, remark, ESCAPED_BYTES(line.data, line.length));
        add_to_log(c, LOG_STDERR, text);
    }
}

static recut_status take_log_line(command *c, slice line, recut_error *err) {
    const job_plan *plan = c->plan.engine->plan;
    reporter_line said =
        reporter_parse(line, plan->reporter_prefix != NULL ? plan->reporter_prefix : "reporter:");
    if (said.kind == REPORTER_COUNTER) {
        return is_ignored(c) ? RECUT_OK
                             : counters_add(c->plan.counts, said.group, said.name, said.amount, err);
    }
    if (said.kind == REPORTER_STATUS) {
        keep_in_tail(c, line, UINT64_MAX);
    } else if (said.kind == REPORTER_MALFORMED) {
        log_line(c, "wrote a reporter line that is neither counter:GROUP,NAME,NUMBER nor status:TEXT", line);
    } else if (plan->take_log != NULL) {
        plan->take_log(plan->context, line);
    } else if (line.length > 0) {
        log_line(c, "says", line);
    }
    return RECUT_OK;
}

static recut_status take_log(void *context, slice lines, recut_error *err) {
    for (size_t at = 0; at < lines.length;) {
        size_t length =
            (size_t)((const uint8_t *)memchr(lines.data + at, '\n', lines.length - at) - lines.data) - at;
        bool has_cr = length > 0 && lines.data[at + length - 1] == '\r';
        TRY(take_log_line(context, (slice){lines.data + at, length - has_cr}, err));
        at += length + 1;
    }
    return RECUT_OK;
}

recut_status command_start(const command_plan *plan, command **started, recut_error *err) {
    command *c = *started = os_calloc(1, sizeof *c);
    if (c == NULL) {
        return FAIL_MEMORY(err);
    }
    c->plan = *plan;
    const job_plan *job = plan->engine->plan;
    environment variables = {0};
    recut_status status = environment_make(job, plan->who, &variables, err);
    if (status == RECUT_OK) {
        child_plan process = {.arguments = job->steps[plan->who->step].command,
                              .environment = (char *const *)variables.vector.data,
                              .directory = job->directory,
                              .name = plan->name,
                              .stopping = &plan->engine->stopping,
                              .longest_line = job->options->max_record,
                              .context = c,
                              .take_output = take_output,
                              .take_log = take_log};
        status = child_start(&process, &c->child, err);
    }
    environment_free(&variables);
    return status;
}

static const tail_line *tail_at(const command *c, uint64_t index) {
    return &c->tail[index % TAIL_LINES];
}

/* Leaves out the first SHOWN lines of the log. Escapes lengthen a line, so the earliest ones give way if the
 * text has no room for all. */
static void append_tail(const command *c, uint64_t shown, recut_error *err) {
    enum { AROUND_A_LINE = 32 };
    size_t used = strlen(err->text) + AROUND_A_LINE;
    uint64_t first = c->tail_count;
    for (; first > 0 && c->tail_count - first < TAIL_LINES; first--) {
        used += strlen(ESCAPED_BYTES(tail_at(c, first - 1)->bytes, tail_at(c, first - 1)->length)) +
                AROUND_A_LINE;
        if (used > LONGEST_MESSAGE) {
            break;
        }
    }
    const char *heading = "\n  its stderr ended with:";
    for (uint64_t i = first; i < c->tail_count; i++) {
        const tail_line *line = tail_at(c, i);
        if (line->ordinal >= shown) {
            error_append(err, "%s\n    %s%s", heading, line->is_cut ? "..." : "",
                         ESCAPED_BYTES(line->bytes, line->length));
            heading = "";
        }
    }
}

static recut_status check_exit(const command *c, child_outcome how, recut_error *err) {
    const char *name = c->plan.name;
    if (how.signal != 0) {
        return FAIL(err, RECUT_TASK, "%s failed: its command was killed by signal %d (%s)", name, how.signal,
                    strsignal(how.signal));
    }
    if (how.exit_status != 0 && !c->plan.engine->plan->forgives_exit_status) {
        return FAIL(err, RECUT_TASK, "%s failed: its command exited with status %d", name, how.exit_status);
    }
    if (how.cut_output) {
        return FAIL(err, RECUT_TASK,
                    "%s failed: its command exited while a process that it started was still writing output\n"
                    "  end the command with `wait`",
                    name);
    }
    return RECUT_OK;
}

static void warn_once(const command *c, log_kind kind, const char *what) {
    char text[LONGEST_MESSAGE];
    snprintf(text, sizeof text, "%s: its command %s (said once for all such tasks)", c->plan.name, what);
    add_to_log(c, kind, text);
}

recut_status command_finish(command *c, recut_error *err) {
    if (c->finished) {
        return RECUT_OK;
    }
    c->finished = true;
    child_outcome how;
    TRY(child_finish(c->child, &how, err));
    if (check_exit(c, how, err) != RECUT_OK) {
        engine *e = c->plan.engine;
        uint64_t shown = task_log_fail(&e->log, c->plan.turn, c->plan.who->step);
        append_tail(c, e->plan->prints_messages ? shown : 0, err);
        return RECUT_TASK;
    }
    if (how.left_input) {
        warn_once(c, LOG_LEFT_INPUT, "exited before reading all its input");
    }
    if (how.left_process) {
        warn_once(c, LOG_LEFT_PROCESS, "left a process running, whose output was not waited for");
    }
    return RECUT_OK;
}

recut_status command_write(command *c, slice bytes, recut_error *err) {
    c->has_input = true;
    recut_status status = c->finished ? RECUT_OK : child_write(c->child, bytes, err);
    return status == RECUT_END ? command_finish(c, err) : status;
}

void command_free(command *c) {
    if (c != NULL) {
        child_free(c->child);
    }
    free(c);
}
