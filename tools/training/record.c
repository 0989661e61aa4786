#include "tools/training/record.h"

#include "api/formats/move_text.h"
#include "api/names.h"
#include "api/text/text.h"

void record_write(FILE *out, const Record *record) {
    fprintf(out, "%d %s %d %s", record->number, rule_names[record->rule], record->size,
            status_names[record->status]);
    for (int i = 0; i < record->move_count; i++) {
        const RecordMove *move = &record->moves[i];
        fprintf(out, " %s", point_name(move->played, record->size).text);
        if (move->best) fprintf(out, ":%d", move->score);
        if (move->best && move->best != move->played)
            fprintf(out, ":%s", point_name(move->best, record->size).text);
    }
    fputc('\n', out);
}

static bool take_point(Span *word, int size, Point *point) {
    int x = 0, y = 0;
    if (!move_text_take_name(word, size, &x, &y) || x >= size || y < 0 || y >= size) return false;
    *point = point_at(x, y);
    return true;
}

static bool take_sign(Span *word, char sign) {
    bool found = span_at(*word, 0) == sign;
    *word = span_from(*word, found);
    return found;
}

static bool parse_move(Span word, int size, RecordMove *move) {
    *move = (RecordMove){0};
    if (!take_point(&word, size, &move->played)) return false;
    if (take_sign(&word, ':')) {
        int sign = take_sign(&word, '-') ? -1 : 1;
        move->score = sign * text_take_digits(&word);
        move->best = move->played;
    }
    return (!take_sign(&word, ':') || take_point(&word, size, &move->best)) && !word.length;
}

bool record_parse(Span line, Record *record) {
    Span word = text_take_word(&line);
    record->number = text_take_digits(&word);
    int rule = name_index(rule_names, text_take_word(&line));
    word = text_take_word(&line);
    record->size = text_take_digits(&word);
    int status = name_index(status_names, text_take_word(&line));
    if (record->number < 0 || rule < 0 || status < 0 || record->size < MIN_SIZE ||
        record->size > MAX_SIZE)
        return false;
    record->rule = (Rule)rule;
    record->status = (Status)status;
    for (record->move_count = 0; line.length && record->move_count < MAX_CELLS;
         record->move_count++)
        if (!parse_move(text_take_word(&line), record->size, &record->moves[record->move_count]))
            return false;
    return !line.length;
}
