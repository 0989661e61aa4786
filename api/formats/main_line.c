#include "api/formats/main_line.h"

#include "api/names.h"
#include "api/text/text.h"

typedef struct {
    RecordReader *reader;
    const Tree *tree;
    Game *game;
    int first_player, setup_line;
} MainLine;

static bool refuse_point(RecordReader *reader, int line, Span value) {
    return record_fail(reader, line, "[%s] is not an SGF point, which is two letters such as [hh]",
                       text_excerpt(value).text);
}

/* `placed` has the stones that this node has set up so far. */
static bool set_up(MainLine *walk, int line, Span value, Stone stone, Position *placed) {
    Position *start = &walk->game->start;
    Rectangle area;
    if (!text_trim(value).length) return true;
    if (walk->game->move_count)
        return record_fail(walk->reader, line,
                           "Stones are set up after the first move; keep AB, AW and AE before it");
    if (!value_rectangle(value, &area)) return refuse_point(walk->reader, line, value);
    if (area.right >= start->size || area.bottom >= start->size)
        return !stone ||
               record_fail(walk->reader, line, "The setup stone [%s] is off the %dx%d board",
                           text_excerpt(value).text, start->size, start->size);
    walk->setup_line = line;
    for (int y = area.top; y <= area.bottom; y++) {
        for (int x = area.left; x <= area.right; x++) {
            Point point = point_at(x, y);
            if ((position_stone(placed, point) ^ stone) == STONE_WALL)
                return record_fail(walk->reader, line, "[%s] is set up in both colours; keep one",
                                   text_excerpt(value).text);
            set_remove(&start->stones[BLACK], point);
            set_remove(&start->stones[WHITE], point);
            if (!stone) continue;
            set_add(&start->stones[stone - 1], point);
            set_add(&placed->stones[stone - 1], point);
        }
    }
    return true;
}

static void read_player(MainLine *walk, int line, Span value) {
    int player = name_index((const char *const[]){"b", "w", "1", "2", NULL}, value);
    if (player < 0)
        record_fail(walk->reader, line, "PL[%s] must be PL[B] or PL[W]", text_excerpt(value).text);
    else if (!walk->game->move_count) walk->first_player = player % 2;
}

/* A move that is no point stays in the tree as a property. */
static void read_properties(MainLine *walk, NodeId node) {
    static const char *const names[] = {"AE", "AB", "AW", "PL", "B", "W", NULL};
    static const char *const no_moves[] = {"resign", "swap", "timeout", "draw", NULL};
    enum { PLAYER = 3 };
    const Tree *tree = walk->tree;
    int line = tree_node(tree, node)->line;
    Position placed = {0};
    for (Property property = tree_first_property(tree, node); property;
         property = tree_next_property(tree, property)) {
        int kind = name_index(names, span_of(tree_property_name(tree, property)));
        for (Value at = kind < 0 ? 0 : tree_first_value(tree, property); at;
             at = tree_next_value(tree, property, at)) {
            Span value = tree_value(tree, at);
            if (kind < PLAYER) set_up(walk, line, value, (Stone)kind, &placed);
            else if (kind == PLAYER) read_player(walk, line, value);
            else if (name_index(no_moves, value) < 0) refuse_point(walk->reader, line, value);
        }
    }
}

static void play(MainLine *walk, const Node *node) {
    Game *game = walk->game;
    Origin origin = record_origin(walk->reader, node->line);
    if (!game->move_count) walk->first_player = node->player;
    if (node->player != (walk->first_player + game->move_count) % 2)
        record_fail(
            walk->reader, node->line,
            "Move %d is %s's second in a row; put a pass, [], between the two or correct one",
            game->move_count + 1, colour_names[node->player]);
    int x = point_x(node->move), y = point_y(node->move);
    char written[] = {(char)('a' + x), (char)('a' + y), '\0'};
    if (node->move == PASS) game_add_move(game, PASS, origin);
    else game_add_stone(game, x, y, span_of(written), origin);
}

static void settle_first_player(const MainLine *walk) {
    Position *start = &walk->game->start;
    int asked = walk->reader->terms.player;
    int player = walk->first_player != NOBODY ? walk->first_player
                 : asked != NOBODY            ? asked
                                   : position_count(start, BLACK) - position_count(start, WHITE);
    if (player == BLACK || player == WHITE) start->to_play = (Colour)player;
    else
        record_fail(
            walk->reader, walk->setup_line,
            "The stone counts fit neither side's turn; add PL[B] or PL[W], or send to_play");
}

void main_line_read(RecordReader *reader) {
    Record *record = reader->record;
    MainLine walk = {reader, &record->tree, &record->game, .first_player = NOBODY};
    for (NodeId id = TREE_ROOT; id != NO_NODE && !record->problem.kind;
         id = tree_first_child(walk.tree, id)) {
        const Node *node = tree_node(walk.tree, id);
        if (node->properties) read_properties(&walk, id);
        if (node->move != NO_POINT) play(&walk, node);
    }
    settle_first_player(&walk);
}
