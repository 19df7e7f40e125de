/* The billing codes of a health plan's price file, in the layout that US insurers must publish. */
#include "prose.h"
#include "records.h"

static const spelling in_json = {"\\n", "\\\"", "caf\\u00e9"};

static void put_places_of_service(void) {
    put(",\"service_code\":[");
    for (size_t n = mostly_small(1, 12); n > 0; n--) {
        put("\"");
        put_number(between(1, 99), 2);
        put(n > 1 ? "\"," : "\"]");
    }
}

static void put_negotiated_price(void) {
    put("{\"negotiated_type\":\"");
    PUT_ONE_OF("negotiated", "fee schedule", "derived", "percentage");
    put("\",\"negotiated_rate\":");
    put_price();
    put(",\"expiration_date\":\"");
    PUT_ONE_OF("9999-12-31", "2027-12-31", "2027-06-30");
    put("\"");
    const bool is_professional = !one_in(3);
    if (is_professional) {
        put_places_of_service();
    }
    put(is_professional ? ",\"billing_class\":\"professional\"" : ",\"billing_class\":\"institutional\"");
    put(one_in(5) ? ",\"billing_code_modifier\":[\"26\"]}" : "}");
}

static void put_negotiated_rate(void) {
    put("{\"provider_references\":[");
    for (size_t n = mostly_small(1, 10); n > 0; n--) {
        put_number(between(1, 200000), 1);
        put(n > 1 ? "," : "],\"negotiated_prices\":[");
    }
    for (size_t n = mostly_small(1, 6); n > 0; n--) {
        put_negotiated_price();
        put(n > 1 ? "," : "]}");
    }
}

void make_billing_code(uint64_t number) {
    put(number > 0 ? ",\n" : "\n");
    put("{\"negotiation_arrangement\":\"ffs\",\"name\":\"");
    put_sentences(between(2, 5), &in_json);
    put("\",\"billing_code_type\":\"");
    PUT_ONE_OF("CPT", "HCPCS", "MS-DRG");
    put("\",\"billing_code_type_version\":\"2026\",\"billing_code\":\"");
    put_number(number % 100000, 5);
    put("\",\"description\":\"");
    put_sentences(between(5, 20), &in_json);
    put("\",\"negotiated_rates\":[");
    for (size_t n = mostly_small(1, 200); n > 0; n--) {
        put_negotiated_rate();
        put(n > 1 ? "," : "]}");
    }
}
