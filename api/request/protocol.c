#include "api/request/protocol.h"

#include "api/names.h"
#include "api/text/text.h"

enum { USUAL_STONES = 3, USUAL_RENJU_STONES = 5 };

int read_protocol(const Fields *fields, bool may_be_none) {
    /* "soosõrv-8", with a capital Õ, and with the tilde as a character of its own. */
    static const char *const soosyrv[] = {"soos\u00f5rv-8", "soos\u00d5rv-8", "sooso\u0303rv-8",
                                          NULL};
    const char *names[PROTOCOL_COUNT + 2] = {[PROTOCOL_NONE] = may_be_none ? "none" : NULL};
    for (int i = 0; i < PROTOCOL_COUNT; i++) names[i] = opening_protocols[i].name;
    int index = PROTOCOL_ABSENT;
    Span name = span_of("");
    field_text(fields, "protocol", &name);
    if (name_index(soosyrv, name) >= 0) return PROTOCOL_SOOSYRV_8;
    /* A batch's default may be meant for its reviews, so "none" is no fault of the value itself. */
    if (!may_be_none && text_is(text_trim(name), "none"))
        field_fail(fields, "protocol", PROBLEM_CONTRADICTION, "may be none only in a review");
    else if (!may_be_none && !field_is_given(fields, "protocol"))
        field_fail(fields, "protocol", PROBLEM_MISSING_FIELD, "is needed: %s",
                   name_list(names).text);
    else field_choice(fields, "protocol", names, &index);
    return index;
}

/* Whether a name such as "Gomoku - Swap 2" has `word`, which has no
 * spaces or signs. */
static bool mentions(Span name, const char *word) {
    for (size_t start = 0; start < name.length; start++) {
        const char *rest = word;
        if (start && is_letter(name.data[start - 1])) continue;
        size_t at = start;
        for (; *rest && at < name.length; at++) {
            if (to_lower(name.data[at]) == *rest) rest++;
            else if (rest == word || !strchr(" -_", name.data[at])) break;
        }
        if (!*rest && !is_letter(span_at(name, at))) return true;
    }
    return false;
}

static int protocol_named(Span rule_name) {
    enum { LONGEST_NAME = 200 };
    static const struct {
        const char *word;
        ProtocolKind kind;
    } words[] = {{"swap2", PROTOCOL_SWAP2},       {"swap", PROTOCOL_SWAP},
                 {"longpro", PROTOCOL_LONG_PRO},  {"pro", PROTOCOL_PRO},
                 {"rif", PROTOCOL_RIF},           {"yamaguchi", PROTOCOL_YAMAGUCHI},
                 {"soosyrv", PROTOCOL_SOOSYRV_8}, {"soosorv", PROTOCOL_SOOSYRV_8},
                 {"soos", PROTOCOL_SOOSYRV_8},    {"taraguchi", PROTOCOL_TARAGUCHI_10}};
    if (rule_name.length > LONGEST_NAME) rule_name.length = LONGEST_NAME;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (mentions(rule_name, words[i].word)) return (int)words[i].kind;
    return PROTOCOL_ABSENT;
}

int read_opening_moves(const Fields *fields, Span rule_name, const Position *start) {
    int kind = read_protocol(fields, true);
    if (kind == PROTOCOL_ABSENT) kind = protocol_named(rule_name);
    int stones = kind == PROTOCOL_NONE       ? 0
                 : kind != PROTOCOL_ABSENT   ? opening_protocols[kind].stones
                 : start->rule == RULE_RENJU ? USUAL_RENJU_STONES
                                             : USUAL_STONES;
    return max_int(stones - position_count(start, BLACK) - position_count(start, WHITE), 0);
}
