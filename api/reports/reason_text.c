/* The best move may lose too, only more slowly, so no sentence says that it would have saved the
 * game. */
#include "api/reports/reason_text.h"

#include "api/names.h"

static const char *const sides[] = {"Black", "White"};
static const char *const foul_words[] = {
    [FOUL_OVERLINE] = "more than five in a row",
    [FOUL_DOUBLE_FOUR] = "two fours at once",
    [FOUL_DOUBLE_THREE] = "two open threes at once",
};

typedef struct {
    Buffer *out;
    const Verdict *verdict;
    int size;
    const char *us, *them;
    PointName move, key; /* the key is the reason's first point */
} Sentence;

static bool reads_before(Point a, Point b) {
    return point_x(a) != point_x(b) ? point_x(a) < point_x(b) : point_y(a) > point_y(b);
}

/* "(h8, h9, h10)": the reason's points from `first` on. */
static void say_stones(const Sentence *sentence, int first) {
    const BlameReason *reason = &sentence->verdict->reason;
    Point stones[MAX_REASON_POINTS];
    int count = 0;
    for (int i = first; i < reason->point_count; i++) {
        int at = count++;
        for (; at && reads_before(reason->points[i], stones[at - 1]); at--)
            stones[at] = stones[at - 1];
        stones[at] = reason->points[i];
    }
    for (int i = 0; i < count; i++)
        buffer_printf(sentence->out, "%s%s", i ? ", " : " (",
                      point_name(stones[i], sentence->size).text);
    if (count) buffer_append_text(sentence->out, ")");
}

/* A proof bounds a win's length, and there may be a quicker one. */
static void say_length(const Sentence *sentence, const SearchLine *win) {
    int moves = (score_mate(win->score) + 1) / 2;
    buffer_printf(sentence->out, " within %d move%s, starting at %s", moves, moves == 1 ? "" : "s",
                  point_name(win->moves[0], sentence->size).text);
}

/* What the opponent does next, where the kind does not say. */
static void say_sequel(const Sentence *sentence) {
    const SearchLine *line = &sentence->verdict->refutation;
    if (score_mate(line->score) > 0) {
        buffer_printf(sentence->out, ", and now %s can force a win", sentence->them);
        say_length(sentence, line);
    } else if (line->length) {
        buffer_printf(sentence->out, ", and now %s can answer at %s", sentence->them,
                      point_name(line->moves[0], sentence->size).text);
    }
}

static void say_missed(const Sentence *sentence) {
    Buffer *out = sentence->out;
    BlameKind kind = sentence->verdict->reason.kind;
    buffer_printf(out, "%s's %s misses ", sentence->us, sentence->move.text);
    if (kind == BLAME_MISSED_FIVE) {
        buffer_printf(out, "%s, which would have made five in a row and won", sentence->key.text);
    } else if (kind == BLAME_MISSED_OPEN_FOUR) {
        buffer_printf(out, "%s, which would have made an open four that %s could not stop",
                      sentence->key.text, sentence->them);
    } else {
        buffer_append_text(out, "a forced win");
        say_length(sentence, &sentence->verdict->best);
    }
}

static void say_ignored(const Sentence *sentence, const char *threat, const char *result) {
    buffer_printf(sentence->out, "%s's %s does not stop %s's %s", sentence->us, sentence->move.text,
                  sentence->them, threat);
    say_stones(sentence, 1);
    buffer_printf(sentence->out, ", so %s can make %s at %s", sentence->them, result,
                  sentence->key.text);
}

static void say_fork(const Sentence *sentence, const char *fork) {
    buffer_printf(sentence->out, "%s's %s lets %s win by playing %s, which makes %s at once",
                  sentence->us, sentence->move.text, sentence->them, sentence->key.text, fork);
}

static void say_trap(const Sentence *sentence) {
    const BlameReason *reason = &sentence->verdict->reason;
    buffer_printf(sentence->out,
                  "Black's %s lets White win with a four at %s, because Black may not block it at "
                  "%s, which would make %s",
                  sentence->move.text, sentence->key.text,
                  point_name(reason->points[1], sentence->size).text, foul_words[reason->foul]);
}

static void say_longer_win(const Sentence *sentence, const char *win) {
    buffer_printf(sentence->out, "%s's %s lets %s %s", sentence->us, sentence->move.text,
                  sentence->them, win);
    say_length(sentence, &sentence->verdict->refutation);
}

static const char *threat_in(const BlameReason *reason) {
    return reason->is_about_a_four ? "four" : "open three";
}

static void say_wrong_defence(const Sentence *sentence) {
    buffer_printf(sentence->out, "%s's %s stops %s's %s", sentence->us, sentence->move.text,
                  sentence->them, threat_in(&sentence->verdict->reason));
    say_stones(sentence, 1);
    buffer_printf(sentence->out, ", but %s was the better way to stop it", sentence->key.text);
    say_sequel(sentence);
}

static void say_weaker(const Sentence *sentence) {
    const Verdict *verdict = sentence->verdict;
    buffer_printf(sentence->out, "%s's %s ", sentence->us, sentence->move.text);
    if (verdict->reason.kind == BLAME_WASTED_THREAT) {
        buffer_printf(sentence->out, "uses up %s %s", verdict->reason.is_about_a_four ? "a" : "an",
                      threat_in(&verdict->reason));
        say_stones(sentence, 0);
        buffer_append_text(sentence->out, " for nothing when ");
    } else {
        buffer_append_text(sentence->out, "gives up ground when ");
    }
    buffer_printf(sentence->out, "%s was much stronger",
                  verdict->best.length ? point_name(verdict->best.moves[0], sentence->size).text
                                       : "another move");
    say_sequel(sentence);
}

void reason_describe(Buffer *out, const Verdict *verdict, Point move, int size) {
    const BlameReason *reason = &verdict->reason;
    Sentence sentence = {out,
                         verdict,
                         size,
                         sides[verdict->player],
                         sides[opponent_of(verdict->player)],
                         .move = point_name(move, size)};
    if (reason->point_count) sentence.key = point_name(reason->points[0], size);
    switch (reason->kind) {
    case BLAME_NONE:
    case BLAME_KIND_COUNT: return;
    case BLAME_FOUL:
        buffer_printf(out, "Black's %s makes %s, which is forbidden to Black and loses the game",
                      sentence.move.text, foul_words[reason->foul]);
        break;
    case BLAME_MISSED_FIVE:
    case BLAME_MISSED_OPEN_FOUR:
    case BLAME_MISSED_WIN: say_missed(&sentence); break;
    case BLAME_IGNORED_FOUR: say_ignored(&sentence, "four", "five in a row"); break;
    case BLAME_IGNORED_THREE:
        say_ignored(&sentence, "open three", "an unstoppable open four");
        break;
    case BLAME_WRONG_DEFENCE: say_wrong_defence(&sentence); break;
    case BLAME_ALLOWED_DOUBLE_FOUR: say_fork(&sentence, "two fours"); break;
    case BLAME_ALLOWED_FOUR_THREE: say_fork(&sentence, "a four and an open three"); break;
    case BLAME_ALLOWED_DOUBLE_THREE: say_fork(&sentence, "two open threes"); break;
    case BLAME_ALLOWED_FOUL_TRAP: say_trap(&sentence); break;
    case BLAME_ALLOWED_WIN_BY_FOURS: say_longer_win(&sentence, "win by a series of fours"); break;
    case BLAME_ALLOWED_WIN_BY_THREES:
        say_longer_win(&sentence, "win by a series of threes and fours");
        break;
    case BLAME_ALLOWED_FORCED_WIN: say_longer_win(&sentence, "force a win"); break;
    case BLAME_WASTED_THREAT:
    case BLAME_POSITIONAL: say_weaker(&sentence); break;
    }
    buffer_append_text(out, ".");
}
