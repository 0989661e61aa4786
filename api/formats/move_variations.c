#include "api/formats/move_variations.h"

#include "api/names.h"
#include "api/request/move_text.h"
#include "api/text/text.h"

static Variation *innermost(const Variations *variations) {
    const Buffer *open = &variations->open;
    return open->length ? (Variation *)(void *)(open->data + open->length) - 1 : NULL;
}

const Variation *variations_innermost(const Variations *variations) {
    return innermost(variations);
}

static Variation *current(Variations *variations) {
    if (variations->open.length) return innermost(variations);
    variations->main.node = record_last_node(variations->reader);
    variations->main.ply = variations->reader->record->game.move_count;
    return &variations->main;
}

void variations_open(Variations *variations, int line) {
    const Variation *outer = current(variations);
    Variation inner = {outer->node, outer->ply, .line = line};
    buffer_append(&variations->open, &inner, sizeof inner);
    variations->number.kind = TOKEN_END;
}

static void flush_early_comment(Variations *variations) {
    Buffer *comment = &variations->early_comment;
    if (comment->length)
        record_add_comment(variations->reader, current(variations)->node, buffer_span(comment));
    comment->length = 0;
}

void variations_close(Variations *variations) {
    flush_early_comment(variations);
    variations->open.length -= sizeof(Variation);
    variations->number.kind = TOKEN_END;
}

/* People number either each move, or each pair as in chess. */
static void learn_numbering(Variations *variations) {
    int number = variations->number.number;
    int place = variations->reader->record->game.move_count + variations->swap_marks + 1;
    if (variations->number.kind != TOKEN_NUMBER) {
        if (place == 2 && variations->numbers_first_move) variations->plies_per_number = 2;
    } else if (place == 1) {
        variations->numbers_first_move = true;
    } else {
        variations->plies_per_number = number == place - variations->swap_marks ? 1 : 2;
    }
}

/* A variation replaces the move before it, unless its number names an earlier one or the next. */
static int first_ply(Variations *variations, int last, int line) {
    MoveToken number = variations->number;
    int usual = max_int(last, 1), step = variations->plies_per_number;
    if (number.kind != TOKEN_NUMBER) return usual;
    int single = number.number, paired = 2 * single - 1 + number.is_reply - variations->swap_marks;
    /* A line of any depth is not climbed again and again. */
    int least = max_int(1, last - MAX_GAME_MOVES);
    bool single_fits = step != 2 && single >= least && single <= last + 1;
    bool paired_fits = step != 1 && paired >= least && paired <= last + 1;
    if ((single_fits && single == usual && !number.is_reply) || (paired_fits && paired == usual))
        return usual;
    int ply = paired_fits ? paired : single_fits ? single : usual;
    bool is_sure =
        single_fits != paired_fits || (paired_fits && (single == paired || number.is_reply));
    if (!is_sure && !variations->doubts_number)
        warnings_add(&variations->reader->record->warnings,
                     "The number %d does not show where the variation on line %d begins; it was "
                     "read as beginning at move %d.",
                     single, line, ply);
    variations->doubts_number |= !is_sure;
    return ply;
}

static void add_to_variation(Variations *variations, Variation *variation, Point move, int line) {
    RecordReader *reader = variations->reader;
    if (!variation->has_move)
        for (int first = first_ply(variations, variation->ply, line); variation->ply >= first;) {
            variation->node = tree_parent(&reader->record->tree, variation->node);
            variation->ply--;
        }
    Colour colour = variation->ply++ % 2 ? WHITE : BLACK;
    Tree *tree = &reader->record->tree;
    /* A line's own next move goes before those that brackets inside it have offered. */
    bool overtakes = variation->has_move && tree_first_child(tree, variation->node) != NO_NODE;
    variation->node = overtakes ? tree_add_first_child(tree, variation->node, colour, move)
                                : record_add_variation(reader, variation->node, colour, move);
    variation->has_move = true;
    flush_early_comment(variations);
}

static void add_names(Variations *variations, Span names, int line) {
    RecordReader *reader = variations->reader;
    Game *game = &reader->record->game;
    Variation *variation = innermost(variations);
    int size = game->start.size, x = 0, y = 0;
    for (Span before = names; move_token_take_move(&names, size, &x, &y); before = names) {
        Span written = {before.data, before.length - names.length};
        if (variations->skips_i && x == 'i' - 'a')
            record_fail(reader, line, "%s is in column i, which the file's first games skip",
                        text_excerpt(written).text);
        x -= variations->skips_i && x > 'i' - 'a';
        bool is_pass = x == PASS_COLUMN;
        if (variation && !is_pass && (x >= size || y < 0 || y >= size))
            problem_set(&reader->record->problem, PROBLEM_ILLEGAL_MOVE, "/record",
                        "%sA variation's move (%s) is off the %dx%d board; correct it or the size.",
                        line_prefix(line).text, text_excerpt(written).text, size, size);
        if (reader->record->problem.kind) return;
        if (variation)
            add_to_variation(variations, variation, is_pass ? PASS : point_at(x, y), line);
        else if (is_pass) game_add_move(game, PASS, record_origin(reader, line));
        else game_add_stone(game, x, y, written, record_origin(reader, line));
    }
}

void variations_add_moves(Variations *variations, MoveToken moves, int line) {
    RecordReader *reader = variations->reader;
    Variation *variation = innermost(variations);
    if (!variation) learn_numbering(variations);
    if (!reader->record->problem.kind) {
        if (move_token_is_plain(moves)) add_names(variations, moves.text, line);
        else move_text_read(moves.text, &reader->record->game, record_origin(reader, line));
    }
    if (!variation) variation = &variations->main;
    variation->has_move = true;
    variation->has_mark = false;
    variations->number.kind = TOKEN_END;
}

void variations_add_mark(Variations *variations, Span mark) {
    static const char *const signs[] = {"!", "?", "!!", "??", "!?", "?!", NULL};
    static const char *const glyphs[] = {"$1", "$2", "$3", "$4", "$5", "$6", NULL};
    static const char *const properties[][2] = {{"TE", "1"}, {"BM", "1"}, {"TE", "2"},
                                                {"BM", "2"}, {"IT", ""},  {"DO", ""}};
    int index = max_int(name_index(signs, mark), name_index(glyphs, mark));
    Variation *line = current(variations);
    /* SGF allows a move one mark, and has none for the rest of PGN's glyphs. */
    if (index < 0 || !line->has_move || line->has_mark) {
        variations_add_comment(variations, mark);
        return;
    }
    record_add_text(variations->reader, line->node, properties[index][0],
                    span_of(properties[index][1]));
    line->has_mark = true;
}

void variations_add_comment(Variations *variations, Span text) {
    Buffer *early = &variations->early_comment;
    if (!(text = text_trim(text)).length) return;
    if (early->length) buffer_append_text(early, "\n");
    if (early->length <= MAX_FILE_BYTES) buffer_append(early, text.data, text.length);
    else record_refuse_length(variations->reader, "A comment", MAX_FILE_BYTES);
    const Variation *variation = innermost(variations);
    if (!variation || variation->has_move) flush_early_comment(variations);
}

void variations_end(Variations *variations) {
    Tree *tree = &variations->reader->record->tree;
    NodeId last = record_last_node(variations->reader);
    /* A first child would be taken for more of the main line. */
    if (tree_first_child(tree, last) != NO_NODE) tree_add_first_child(tree, last, BLACK, NO_POINT);
    buffer_free(&variations->open);
    buffer_free(&variations->early_comment);
}
