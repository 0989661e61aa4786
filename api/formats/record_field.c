#include "api/formats/record_field.h"

#include "api/formats/collection.h"
#include "api/names.h"

int read_player(const Fields *fields) {
    static const char *const sides[] = {"black", "white", "x", "o", NULL};
    int side = 0;
    return field_choice(fields, "to_play", sides, &side) ? side % 2 : NOBODY;
}

FileTerms read_file_terms(const Fields *fields, FileTerms terms) {
    terms.size = DEFAULT_SIZE;
    terms.player = read_player(fields);
    field_int(fields, "size", MIN_SIZE, MAX_SIZE, &terms.size);
    return terms;
}

int64_t read_game_number(const Fields *fields) {
    int64_t number = 0;
    field_integer(fields, "game", 1, INT64_MAX, &number);
    return number;
}

void read_record(const Fields *fields, FileTerms terms, Record *record) {
    Span bytes = {0};
    int64_t number = read_game_number(fields);
    if (!field_text(fields, "record", &bytes))
        field_fail(fields, "record", PROBLEM_UNREADABLE_VALUE,
                   "must be a string: the text of a game file");
    if (fields->problem->kind) return;
    Collection collection =
        collection_open(stream_open(source_of(&bytes)), read_file_terms(fields, terms));
    collection_pick(&collection, number, record);
    collection_close(&collection);
}

void settle_rule(Record *record, int stated) {
    Warnings *warnings = &record->warnings;
    int rule = stated != NO_RULE ? stated : record->rule != NO_RULE ? record->rule : RULE_FREESTYLE;
    record->game.start.rule = (Rule)rule;
    if (record->foreign_rule[0])
        warnings_add(warnings, "The file's rule, \"%s\", is not a known one, so %s was %s.",
                     record->foreign_rule, rule_names[rule],
                     stated == NO_RULE ? "assumed" : "used");
    else if (stated != NO_RULE && record->rule != NO_RULE && record->rule != stated)
        warnings_add(warnings, "The file's rule is %s, but %s was used, as the request says.",
                     rule_names[record->rule], rule_names[stated]);
    else if (stated == NO_RULE && record->rule == NO_RULE)
        warnings_add(warnings, "The file states no rule, so freestyle was assumed.");
    else if (stated == NO_RULE && record->rule_hint)
        warnings_add(warnings, "The file states no rule, so %s was assumed from %s.",
                     rule_names[rule], record->rule_hint);
}
