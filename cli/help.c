#include "help.h"

#include <stdio.h>
#include <string.h>

static const char overview[] =
    "recut reads files whose records span several lines: in parallel, and exactly.\n"
    "  recut cat orders.json -o orders.parquet          # typed columns\n"
    "  recut tables --path /codes rates.json -o rates   # a table for each list\n"
    "  recut inspect export.dat                         # what is in this file?\n"
    "  recut grep --start '^\\d{4}-' Timeout app.log     # whole stack traces\n"
    "  recut run --lines 5 --join '' people.txt -o out  # five lines, one map call\n"
    "\n"
    "Usage: recut VERB [FRAMING] [OPTIONS] [INPUT...]\n";

static const char overview_end[] =
    "Framings: --lines N, -d STR, --json, --json-values, --path PTR, --members PTR,\n"
    "  --csv, --start REGEX, --xml NAME, --fastq, --fasta, --bytes N; else by name.\n"
    "More: recut VERB --help, recut --version, man recut\n";

static const char key_syntax[] = "KEY is a field number, a name, a JSON Pointer (/user/name), an XML path\n"
                                 "(author/@lang) or ~REGEX. Put commas between several.\n";

void help_print_overview(void) {
    fputs(overview, stdout);
    for (const verb *v = verbs; v < verbs + VERB_KINDS; v++) {
        printf("  %-10s %s\n", v->name, v->summary);
    }
    fputs(overview_end, stdout);
}

static void print_indented(const char *lines) {
    while (*lines != '\0') {
        int length = (int)strcspn(lines, "\n") + 1;
        printf("  %.*s", length, lines);
        lines += length;
    }
}

static void print_flag(const flag *f) {
    char spelling[64];
    snprintf(spelling, sizeof spelling, "%s %s", flag_spelled(f).text, f->value != NULL ? f->value : "");
    printf("  %-26s  %s\n", spelling, f->help);
}

void help_print_verb(verb_id which) {
    const verb *v = &verbs[which];
    printf("%s.\n\n", v->summary);
    print_indented(v->examples);
    printf("\nUsage: recut %s %s%s\n%s", v->name, which != VERB_STREAMING ? "[FRAMING] [OPTIONS] " : "",
           v->operands, v->details);
    bool takes_key = false;
    for (flag_group group = 0; group < GROUP_KINDS; group++) {
        bool has_title = false;
        /* The library's options come first. */
        for (size_t i = 1; i <= FLAG_KINDS; i++) {
            const flag *f = &flags[(FLAG_HELP + i) % FLAG_KINDS];
            if (f->group == group && flag_applies(f, which)) {
                if (!has_title) {
                    printf("\n%s:\n", flag_group_titles[group]);
                }
                has_title = true;
                print_flag(f);
                takes_key |= flag_takes(f, "KEY");
            }
        }
    }
    if (takes_key) {
        printf("\n%s", key_syntax);
    }
}
