/* Which detector speaks for each framing. */
#include "inspect/detect/proposal.h"

/* Of equal proposals, that of the earlier wins. */
static const struct {
    const framing_type *type;
    const detector *detector;
} detectors[] = {{&framing_lines, &detector_lines},    {&framing_delimited, &detector_delimited},
                 {&framing_json, &detector_json},      {&framing_json_values, &detector_json_values},
                 {&framing_csv, &detector_csv},        {&framing_start, &detector_start},
                 {&framing_xml, &detector_xml},        {&framing_fastq, &detector_fastq},
                 {&framing_fasta, &detector_fasta},    {&framing_fixed_length, &detector_bytes},
                 {&framing_members, &detector_members}};

const detector *detector_of(const framing_type *type) {
    size_t i = 0;
    while (detectors[i].type != type) {
        i++;
    }
    return detectors[i].detector;
}

recut_status detect_framings(const text_sample *s, proposal_list *list, recut_error *err) {
    const framing_type *named = framing_named_type(s->given);
    text_sample asked = *s;
    asked.is_named = named != NULL;
    for (size_t i = 0; i < COUNT_OF(detectors); i++) {
        bool is_asked = named == NULL || detectors[i].type == named;
        TRY(is_asked ? detectors[i].detector->propose(&asked, list, err) : RECUT_OK);
    }
    TRY(propose_widths(&asked, list, err));
    return propose_logfmt(&asked, list, err);
}
