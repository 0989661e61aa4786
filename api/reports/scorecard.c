#include "api/reports/scorecard.h"

void scorecard_fill(Scorecard *card, const ReviewedGame *review) {
    scorecard_free(card);
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        Span name = buffer_span(&review->facts->texts[colour == BLACK ? FACT_BLACK : FACT_WHITE]);
        buffer_append(&card->names[colour], name.data, name.length);
        Marks *marks = &card->marks[colour];
        memcpy(marks->counts, review->answer->counts[colour], sizeof marks->counts);
        marks->accuracy = review->answer->accuracy[colour];
    }
    card->is_filled = true;
}

void scorecard_free(Scorecard *card) {
    buffer_free(&card->names[BLACK]);
    buffer_free(&card->names[WHITE]);
    card->is_filled = false;
}
