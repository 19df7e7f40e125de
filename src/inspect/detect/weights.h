/* Every weight and threshold of the detectors. A proposal's score ranks it against those of all other
 * framings. */
#ifndef RECUT_INSPECT_DETECT_WEIGHTS_H
#define RECUT_INSPECT_DETECT_WEIGHTS_H

enum {
    /* The scale of scores. */
    SCORE_POSSIBLE = 25,     /* worth listing */
    SCORE_NEARLY_LINES = 35, /* puts plain lines in doubt */
    SCORE_LINES = 40,        /* of plain lines, which suit any text */
    SCORE_LIKELY = 55,
    SCORE_VERY_LIKELY = 60,
    SCORE_SURE = 70,
    SCORE_JUST_OVER_SURE = 72,
    SCORE_CLEAR = 75,
    SCORE_STRONG = 85,
    SCORE_OVER_LOGS = 86, /* of fields in lines that may start with a time */
    SCORE_VERY_STRONG = 90,
    SCORE_MARKUP = 95,
    SCORE_CERTAIN = 100,

    /* Shares, in percent. */
    A_TRACE = 5,
    A_PART = 20,
    A_THIRD = 33,
    HALF = 50,
    MOSTLY = 75,
    NEARLY_ALL = 90,
    ALL_BUT_DAMAGE = 98,

    /* Counts of things that look alike. */
    A_FEW = 3,
    SEVERAL = 6,
    MANY = 10,

    /* A table scores for the evenness of its rows, and then gains or loses. */
    TABLE_EVEN = 72,
    TABLE_NEARLY_EVEN = 62,
    TABLE_RAGGED = 54, /* rows of many widths, under a plain header */
    TABLE_FOR_HEADER = 14,
    TABLE_FOR_TYPES = 6,    /* in proportion to the columns of numbers or dates */
    TABLE_MOST_COLUMNS = 8, /* each two up to this gain 1 */
    TABLE_FOR_NO_PUNCTUATION = 3,
    TABLE_AGAINST_TITLE = 15, /* where no header follows it */
    TABLE_AGAINST_CODE = 45,
    TABLE_AGAINST_PROSE = 45,
    TABLE_AT_MOST = SCORE_MARKUP - 1,

    /* Control codes make binary data: more than so many kinds in this share of the bytes, or NULs in that. */
    BINARY_KINDS = 8,
    BINARY_SHARE = 2,
    BINARY_SHARE_OF_NULS = 25,

    /* Of the bytes that are of the same kind one record later: the share, and its lead over other lengths. */
    FIXED_AGREEMENT = 65,
    FIXED_LEAD = 15,

    /* A long line of symbols more often divides the sections of a text, so its records must be shorter. */
    RULE_SHORT = 10,
    RULE_LINES_IF_SHORT = 300,
    RULE_LINES_IF_LONG = 15,

    GROUP_MOST_LINES = 16,
    GROUP_USUAL_LINES = 8,
    GROUP_REPEATS = 5, /* to be sure of it */

    JSON_MANY_MEMBERS = 1000, /* make an object of records, whatever their values */
    JSON_FOR_SHARE = 20,      /* in proportion to the bytes of the array */
    XML_FOLDER = 8            /* at most so many elements, with at least so many inside each, are folders */
};

#endif
