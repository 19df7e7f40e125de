#include "completion.h"

#include "flags.h"
#include "options/options.h"

#include <stdio.h>

static void print_verb_names(void) {
    for (const verb *v = verbs; v < verbs + VERB_KINDS; v++) {
        printf("%s ", v->name);
    }
}

/* One arm of a `case` over "VERB PREVIOUS-WORD". With no COMPREPLY, bash offers file names. */
static void print_bash_value(const char *verb_name, const flag *f) {
    printf("    '%s --%s'", verb_name, f->name);
    if (f->letter != 0) {
        printf(" | '%s -%c'", verb_name, f->letter);
    }
    if (f->choices != NULL) {
        printf(") words='%s' ;;\n", f->choices);
    } else if (flag_takes(f, "DIR")) {
        puts(") compopt +o default -o dirnames ;;");
    } else {
        puts(flag_takes(f, "FILE") ? ") ;;" : ") compopt +o default ;;");
    }
}

static void print_bash_verb(verb_id which) {
    for (const flag *f = flags; f < flags + FLAG_KINDS; f++) {
        if (flag_applies(f, which) && f->value != NULL) {
            print_bash_value(verbs[which].name, f);
        }
    }
    printf("    '%s '*) [[ $typed != -* ]] || words='", verbs[which].name);
    for (const flag *f = flags; f < flags + FLAG_KINDS; f++) {
        if (flag_applies(f, which)) {
            printf("--%s ", f->name);
        }
    }
    puts("' ;;");
}

void completion_print_bash(void) {
    puts("_recut() {\n"
         "    local typed=$2 previous=$3 words=\n"
         "    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
         "    case \"${COMP_WORDS[1]} $previous\" in");
    for (verb_id which = 0; which < VERB_KINDS; which++) {
        print_bash_verb(which);
    }
    fputs("    esac\n    ((COMP_CWORD > 1)) || words='", stdout);
    print_verb_names();
    puts("--help --version'\n"
         "    [[ -z $words ]] || compopt +o default\n"
         "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$typed\")\n"
         "}\n"
         "complete -o default -F _recut recut");
}

/* For a description within single quotes. */
static void print_zsh_text(const char *text) {
    for (; *text != '\0'; text++) {
        if (*text == '\'') {
            fputs("'\\''", stdout);
        } else {
            printf("%s%c", strchr("[]:$\\", *text) != NULL ? "\\" : "", *text);
        }
    }
}

/* Ends the specification that has been begun with one spelling of F. */
static void print_zsh_meaning(const flag *f) {
    putchar('[');
    print_zsh_text(f->help);
    putchar(']');
    if (f->choices != NULL) {
        printf(":%s:(%s)", f->value, f->choices);
    } else if (f->value != NULL) {
        printf(":%s:%s", f->value,
               flag_takes(f, "FILE")  ? "_files"
               : flag_takes(f, "DIR") ? "_files -/"
                                      : " ");
    }
    puts("' \\");
}

static void print_zsh_verb(verb_id which) {
    printf("%s)\n    _arguments -s -S \\\n", verbs[which].name);
    for (const flag *f = flags; f < flags + FLAG_KINDS; f++) {
        if (!flag_applies(f, which)) {
            continue;
        }
        bool is_repeatable =
            f == &flags[FLAG_FILE] || flag_takes(f, "KEY") || options_kind(f->name) >= OPTION_COMMA_LIST;
        printf("        '%s--%s%s", is_repeatable ? "*" : "", f->name, f->value != NULL ? "=" : "");
        print_zsh_meaning(f);
        if (f->letter != 0) {
            printf("        '-%c%s", f->letter, f->value != NULL ? "+" : "");
            print_zsh_meaning(f);
        }
    }
    printf("        %s'*:input:_files' ;;\n", which == VERB_GREP ? "':pattern: ' " : "");
}

void completion_print_zsh(void) {
    puts("#compdef recut\nif ((CURRENT == 2)); then\n    local -a verbs=(");
    for (const verb *v = verbs; v < verbs + VERB_KINDS; v++) {
        printf("        '%s:", v->name);
        print_zsh_text(v->summary);
        puts("'");
    }
    puts("    )\n    _describe verb verbs || compadd -- --help --version\n    return\nfi\n"
         "shift words\n((CURRENT--))\ncase $words[1] in");
    for (verb_id which = 0; which < VERB_KINDS; which++) {
        print_zsh_verb(which);
    }
    puts("esac");
}
