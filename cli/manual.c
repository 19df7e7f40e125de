#include "manual.h"

#include "flags.h"

#include <stdio.h>
#include <string.h>

static const char description[] =
    "recut reads files whose records span several lines. It cuts them anywhere, reads the pieces in\n"
    "parallel, and gets the very records that one reading from the first byte would.\n"
    "It prints them, writes them as typed Parquet or as related tables, or runs a job over them.\n"
    "\n"
    "An INPUT is a file, a directory or - for standard input, which is also the default. gzip, zstd,\n"
    "bzip2, xz and zlib data is recognised and decompressed. Options may follow inputs, and -- ends them.\n"
    "\n"
    "In STR and C, \\n, \\r, \\t, \\0, \\\\, \\xHH and \\OOO stand for bytes, and \\uHHHH for a character. "
    "A SIZE may end in K, M or G.\n"
    "A KEY is a field number from 1, a name, a JSON Pointer such as /user/name, an XML path such as\n"
    "author/@lang, or ~REGEX for its first group. Commas divide a list of keys.\n";

static const char closing_sections[] =
    ".SH EXIT STATUS\n"
    ".TP\n0\nSuccess.\n"
    ".TP\n1\n\\fBgrep\\fR chose no record, or \\fBcheck\\fR found a problem.\n"
    ".TP\n2\nAny error.\n"
    ".SH ENVIRONMENT\n"
    ".TP\n.B RECUT_CODES\nIf it is 1, each message shows its stable code.\n"
    ".TP\n.B RECUT_SIMD\nForces a kernel: portable, avx2, avx512 or neon.\n"
    ".TP\n.B RECUT_JAR\nThe jar that the hadoop engine submits.\n"
    ".TP\n.B TMPDIR\nWhere data spills, unless an option says otherwise.\n"
    ".SH SEE ALSO\n"
    "The full manual is installed in\n.IR share/doc/recut .\n";

/* Left alone, roff would print typographic look-alikes of these, which a shell does not understand. */
static const char *const escapes[128] = {
    ['\\'] = "\\e", ['-'] = "\\-", ['\''] = "\\(aq", ['`'] = "\\(ga", ['~'] = "\\(ti", ['^'] = "\\(ha"};

/* An empty line starts a paragraph. */
static void print_text(const char *text) {
    for (const char *at = text; *at != '\0'; at++) {
        bool starts_line = at == text || at[-1] == '\n';
        if (starts_line && (*at == '\n' || *at == '.')) {
            fputs(*at == '\n' ? ".PP" : "\\&", stdout);
        }
        const char *escape = escapes[*at & 0x7F];
        fputs(escape != NULL ? escape : (char[]){*at, '\0'}, stdout);
    }
}

static void print_verbs_that_take(const flag *f) {
    const char *before = " (";
    for (verb_id which = 0; which < VERB_KINDS; which++) {
        if (flag_applies(f, which)) {
            printf("%s%s", before, verbs[which].name);
            before = ", ";
        }
    }
    putchar(')');
}

static void print_flag(const flag *f) {
    fputs(".TP\n\\fB", stdout);
    print_text(flag_spelled(f).text);
    printf("\\fR \\fI%s\\fR\n", f->value != NULL ? f->value : "");
    print_text(f->help);
    if (f->group == GROUP_OUTPUT) {
        print_verbs_that_take(f);
    }
    puts(".");
}

static void print_verb(verb_id which) {
    const verb *v = &verbs[which];
    printf(".SS %s ", v->name);
    print_text(v->operands);
    printf("\n%s.\n", v->summary);
    print_text(v->details);
    puts(".IP\n.EX");
    print_text(v->examples);
    puts(".EE");
    for (const flag *f = flags; f < flags + FLAG_KINDS; f++) {
        if (f->group == GROUP_VERB && flag_applies(f, which)) {
            print_flag(f);
        }
    }
}

void manual_print(void) {
    puts(".TH RECUT 1 \"\" \"recut " RECUT_VERSION "\"\n.nh\n.ad l\n"
         ".SH NAME\nrecut \\- read, convert and run jobs over records that span several lines\n"
         ".SH SYNOPSIS\n.B recut\n.I VERB\n[\\fIFRAMING\\fR] [\\fIOPTIONS\\fR] [\\fIINPUT\\fR...]\n.br\n"
         ".B recut \\-\\-version\n.br\n.B recut \\-\\-generate\nman|bash|zsh\n"
         ".SH DESCRIPTION");
    print_text(description);
    puts(".SH VERBS");
    for (verb_id which = 0; which < VERB_KINDS; which++) {
        print_verb(which);
    }
    puts(".SH OPTIONS\nEvery verb but \\fBstreaming\\fR takes these, unless its verbs are named.");
    for (flag_group group = GROUP_FRAMING; group < GROUP_KINDS; group++) {
        printf(".SS %s\n", flag_group_titles[group]);
        for (const flag *f = flags; f < flags + FLAG_KINDS; f++) {
            if (f->group == group) {
                print_flag(f);
            }
        }
    }
    fputs(closing_sections, stdout);
}
