/* XML elements of one name, or of several. */
#include "base/escape.h"
#include "framing/signature.h"
#include "framing/xml/declaration.h"
#include "framing/xml/elements.h"
#include "framing/xml/names.h"
#include "options/warn.h"

#include <inttypes.h>

static recut_status prepare_xml(framing *f, recut_error *err) {
    f->head_is_short = true;
    return xml_names_parse(option_string(&f->options->xml), f->own, err);
}

/* An index that took the list for one name has the same text in its signature, and so has one that sought
 * names in UTF-8 where they are in another encoding. */
static uint64_t extend_xml_signature(const framing *f, uint64_t hash) {
    const xml_setup *names = f->own;
    hash = names->count > 1 ? signature_mix_number(hash, names->count) : hash;
    return names->has_encoded_names ? signature_mix_text(hash, slice_of("encoded")) : hash;
}

/* XML allows these, so they are only unusual. */
static void report_nested_sections(const framing *f, const scan_stats *stats, const char *file) {
    for (xml_section section = XML_CDATA; section < XML_SECTIONS; section++) {
        anomaly a = stats->anomalies[xml_anomaly_of(section)];
        const char *holds = a.count == 1 ? " holds" : "s hold";
        bool is_cdata = section == XML_CDATA;
        if (a.count > 0) {
            WARN(f->options, NESTED_SECTION, file, a.count,
                 is_cdata ? "CDATA section" : "processing instruction", holds, is_cdata ? "<![CDATA[" : "<?",
                 anomaly_place(a).text);
        }
    }
}

static recut_status check_xml_at_end(const framing *f, scan_stats stats, const char *file, recut_error *err) {
    (void)err;
    if (stats.found == 0) {
        WARN(f->options, NO_ELEMENT, file, ESCAPED(option_string(&f->options->xml)));
    }
    report_nested_sections(f, &stats, file);
    return RECUT_OK;
}

static part_layout layout_of(const framing *f, slice bytes) {
    (void)f, (void)bytes;
    return LAYOUT_XML_DOCUMENT;
}

const framing_type framing_xml = {.name = "xml",
                                  .extensions = NAMES("xml"),
                                  .field_options = NAMES("dtd"),
                                  .part_extension = "xml",
                                  .may_declare_encoding = true,
                                  .own_size = sizeof(xml_setup),
                                  .prepare = prepare_xml,
                                  .read_head = xml_read_head,
                                  .extend_signature = extend_xml_signature,
                                  .scan = xml_scan_elements,
                                  .guess = xml_guess,
                                  .check_at_end = check_xml_at_end,
                                  .parts.layout = layout_of};
