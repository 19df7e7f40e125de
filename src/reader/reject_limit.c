#include "reader/reject_limit.h"

#include "base/diagnostic.h"
#include "base/escape.h"
#include "options/value.h"

#include <stdio.h>

enum { MILLION = 1000000, MILLIONTHS_PER_CENT = MILLION / 100, USUALLY_ALLOWED = 100 };

/* Such as 5% or 0.25%. */
static bool parse_percentage(const char *text, uint64_t *per_million) {
    const char *at = text;
    for (*per_million = 0; is_digit((uint8_t)*at) && *per_million <= MILLION; at++) {
        *per_million = 10 * *per_million + (uint64_t)(*at - '0') * MILLIONTHS_PER_CENT;
    }
    if (*at == '.' && is_digit((uint8_t)at[1])) {
        at++;
        for (uint64_t unit = MILLIONTHS_PER_CENT / 10; is_digit((uint8_t)*at) && unit > 0; unit /= 10) {
            *per_million += (uint64_t)(*at++ - '0') * unit;
        }
    }
    return at > text && strcmp(at, "%") == 0 && *per_million <= MILLION;
}

recut_status reject_limit_open(const recut_options *options, reject_limit *limit, recut_error *err) {
    const char *given = option_string(&options->max_rejects);
    *limit = (reject_limit){.most = UINT64_MAX, .most_per_million = MILLION, .given = given};
    if (given == NULL) {
        limit->most_per_million = MILLION / 2;
        limit->always_allowed = USUALLY_ALLOWED;
        return RECUT_OK;
    }
    if (options->rejects.data == NULL) {
        return FAIL(err, RECUT_USAGE,
                    OPTION("max-rejects") " needs " OPTION("rejects") ", to set the bad records aside");
    }
    bool is_valid = strchr(given, '%') != NULL
                        ? parse_percentage(given, &limit->most_per_million)
                        : value_number("max-rejects", given, 0, UNBOUNDED, &limit->most, err) == RECUT_OK;
    if (!is_valid) {
        return FAIL(err, RECUT_USAGE,
                    OPTION("max-rejects") " takes a count such as 10, or a share such as 0.5%%; not '%s'",
                           ESCAPED(given));
    }
    return RECUT_OK;
}

void reject_limit_only_list(reject_limit *limit) {
    limit->waits_for_end = true;
    limit->always_allowed = limit->given == NULL ? UINT64_MAX : 0;
}

static const char *before_reason(const reject_limit *limit) {
    return limit->first_reason[0] != '\0' ? "; the first: " : "";
}

static recut_status check_count(const reject_limit *limit, recut_error *err) {
    if (limit->rejected > limit->most) {
        return FAIL_AS(err, REJECTS_PAST_COUNT, NULL, limit->given, before_reason(limit),
                       limit->first_reason);
    }
    return RECUT_OK;
}

recut_status reject_limit_add(reject_limit *limit, const char *reason, recut_error *err) {
    if (limit->rejected++ == 0) {
        snprintf(limit->first_reason, sizeof limit->first_reason, "%s", reason);
    }
    return limit->waits_for_end ? RECUT_OK : check_count(limit, err);
}

recut_status reject_limit_check_at_end(const reject_limit *limit, recut_error *err) {
    uint64_t all = limit->accepted + limit->rejected;
    uint64_t allowed =
        all / MILLION * limit->most_per_million + all % MILLION * limit->most_per_million / MILLION;
    if (limit->rejected > max_size(allowed, limit->always_allowed)) {
        return FAIL_AS(err, REJECTS_PAST_SHARE, NULL, limit->rejected, all,
                       limit->given != NULL ? limit->given : "half", before_reason(limit),
                       limit->first_reason);
    }
    return check_count(limit, err);
}
