#include "api/reports/library.h"

#include <stdio.h>

#include "api/formats/record.h"
#include "api/formats/renlib.h"
#include "api/memory/budget.h"
#include "api/names.h"

/* More children than this repeat a move, and need not be searched. */
enum { MOST_CHOICES = RENLIB_SIZE * RENLIB_SIZE + 1 };

static NodeId find_child(const Tree *tree, NodeId parent, Point move, NodeId below) {
    NodeId child = parent < below ? tree_first_child(tree, parent) : NO_NODE;
    for (int seen = 0; child < below && seen < MOST_CHOICES; seen++) {
        if (tree_node(tree, child)->move == move) return child;
        child = tree_next_sibling(tree, child);
    }
    return NO_NODE;
}

static Colour next_player(const Tree *tree, NodeId node) {
    return node == TREE_ROOT ? BLACK : opponent_of(tree_node(tree, node)->player);
}

/* Games share their common moves, but each game's own branches stay apart as it has them. */
static NodeId step(Library *library, NodeId from, Point move) {
    Tree *tree = &library->tree;
    if (from == NO_NODE) return NO_NODE;
    Colour player = next_player(tree, from);
    NodeId node = find_child(tree, from, move, move == PASS ? NO_NODE : library->older);
    if (node == NO_NODE) return tree_add_child(tree, from, player, move);
    tree_node(tree, node)->player = (uint8_t)player;
    return node;
}

static NodeId play(Library *library, NodeId from, Colour player, Point move) {
    bool is_out_of_turn = from != NO_NODE && next_player(&library->tree, from) != player;
    library->has_added_passes |= is_out_of_turn;
    return step(library, is_out_of_turn ? step(library, from, PASS) : from, move);
}

/* False if one of the values is not on the board. */
static bool read_points(const Tree *game, NodeId node, const char *name, PointSet *points) {
    Property property = tree_property(game, node, name);
    *points = (PointSet){0};
    for (Value value = tree_first_value(game, property); value;
         value = tree_next_value(game, property, value)) {
        Rectangle area;
        if (!tree_value(game, value).length) continue;
        if (!value_rectangle(tree_value(game, value), &area) ||
            max_int(area.right, area.bottom) >= RENLIB_SIZE)
            return false;
        for (int y = area.top; y <= area.bottom; y++)
            for (int x = area.left; x <= area.right; x++) set_add(points, point_at(x, y));
    }
    return true;
}

/* Plays the node's setup stones as moves. No move can take a stone away. */
static NodeId set_up(Library *library, NodeId at, const Tree *game, NodeId node) {
    PointSet stones[2], removed;
    if (!read_points(game, node, "AB", &stones[BLACK]) ||
        !read_points(game, node, "AW", &stones[WHITE]) ||
        !read_points(game, node, "AE", &removed) || (node != TREE_ROOT && !set_is_empty(&removed)))
        return NO_NODE;
    while (at != NO_NODE && !(set_is_empty(&stones[BLACK]) && set_is_empty(&stones[WHITE]))) {
        Colour player = next_player(&library->tree, at);
        if (set_is_empty(&stones[player])) player = opponent_of(player);
        SetCursor cursor = set_cursor(&stones[player]);
        Point stone = set_next(&cursor);
        set_remove(&stones[player], stone);
        at = play(library, at, player, stone);
        library->has_setup = true;
    }
    return at;
}

static void note_loss(Library *library, const char *name) {
    char item[80];
    size_t used = strlen(library->lost), length = (size_t)snprintf(item, sizeof item, ", %s", name);
    for (const char *at = library->lost; (at = strstr(at, item)); at++)
        if (!at[length] || at[length] == ',') return;
    if (used + length + sizeof ", ..." <= sizeof library->lost)
        memcpy(library->lost + used, item, length + 1);
    else if (!strchr(library->lost, '.')) memcpy(library->lost + used, ", ...", sizeof ", ...");
}

static void add_once(Tree *tree, NodeId node, const char *name, Span written) {
    if (!tree_property(tree, node, name)) tree_add_value(tree, node, name, written);
}

static bool add_label(Tree *tree, NodeId parent, Span value) {
    Span text = {0};
    Point point = value_label(value, &text);
    if (!point_is_on_board(point, RENLIB_SIZE)) return false;
    NodeId node = find_child(tree, parent, point, NO_NODE);
    if (node == NO_NODE && (node = tree_add_child(tree, parent, BLACK, point)) != NO_NODE)
        tree_node(tree, node)->player = NOT_PLAYED;
    add_once(tree, node, LIBRARY_LABEL, text);
    return span_equals(
        tree_value(tree, tree_first_value(tree, tree_property(tree, node, LIBRARY_LABEL))), text);
}

/* False if the library has no place for it. */
static bool add_note(Library *library, NodeId node, const char *name, Span value) {
    static const char *const held_otherwise[] = {"AB", "AW", "AE", "PL", "RU", NULL};
    Tree *tree = &library->tree;
    Point move = tree_node(tree, node)->move;
    if (!strcmp(name, "LB")) return add_label(tree, node, value);
    if (!strcmp(name, "C")) {
        Span first = tree_value(tree, tree_first_value(tree, tree_property(tree, node, name)));
        if (node >= library->older || !span_equals(first, value))
            tree_add_value(tree, node, name, value);
    } else if (!strcmp(name, "HO") ||
               (!strcmp(name, "MA") && move > PASS && value_point(value) == move)) {
        add_once(tree, node, LIBRARY_MARK, span_of(""));
    } else if (!strcmp(name, START_PROPERTY)) {
        add_once(tree, node, name, value);
    } else {
        return name_index(held_otherwise, span_of(name)) >= 0;
    }
    return true;
}

/* A comment that introduces a branch belongs with that branch's first move. */
static NodeId place_of_comment(const NodeId *places, const Tree *game, NodeId id) {
    const Node *node = tree_node(game, id);
    NodeId next = tree_first_child(game, id);
    bool introduces = id != TREE_ROOT && !node->move && node->next_sibling != id && next != NO_NODE;
    return introduces && places[next] != NO_NODE ? places[next] : places[id];
}

static void add_notes(Library *library, const NodeId *places, const Tree *game, NodeId node) {
    for (Property property = tree_first_property(game, node); property;
         property = tree_next_property(game, property)) {
        const char *name = tree_property_name(game, property);
        NodeId at = strcmp(name, "C") ? places[node] : place_of_comment(places, game, node);
        for (Value value = tree_first_value(game, property); value;
             value = tree_next_value(game, property, value))
            if (!add_note(library, at, name, tree_value(game, value))) note_loss(library, name);
    }
}

void library_add(Library *library, const Tree *game, int rule) {
    NodeId *places = memory_resize(NULL, tree_count(game) * sizeof *places);
    library->tree.nodes.failed |= !places;
    if (!places) return;
    library->has_other_rule |= rule != NO_RULE && rule != RULE_RENJU;
    for (NodeId id = TREE_ROOT; id != NO_NODE; id = tree_next(game, id)) {
        const Node *node = tree_node(game, id);
        NodeId at = id == TREE_ROOT ? TREE_ROOT : places[node->parent];
        if (node->properties) at = set_up(library, at, game, id);
        if (node->move > PASS && !point_is_on_board(node->move, RENLIB_SIZE)) at = NO_NODE;
        places[id] = node->move ? play(library, at, node->player, node->move) : at;
        library->has_lost_branches |= places[id] == NO_NODE;
    }
    /* Only now is it known which labels have a move to stand on. */
    for (NodeId id = TREE_ROOT; id != NO_NODE; id = tree_next(game, id))
        if (places[id] != NO_NODE) add_notes(library, places, game, id);
    library->older = tree_count(&library->tree);
    memory_free(places);
}

void library_warn(const Library *library, Warnings *warnings) {
    if (library->lost[0])
        warnings_add(warnings,
                     "RenLib cannot hold players, results, times or most marks, so these SGF "
                     "properties were left out: %s.",
                     library->lost + strlen(", "));
    if (library->has_other_rule)
        warnings_add(warnings,
                     "RenLib cannot hold a rule, so the library will be taken for renju.");
    if (library->has_setup)
        warnings_add(warnings, "RenLib cannot hold setup stones, so they were written as moves.");
    if (library->has_added_passes)
        warnings_add(warnings, "RenLib's moves alternate from Black's, so passes were put in.");
    if (library->has_lost_branches)
        warnings_add(warnings, "RenLib cannot hold a branch that takes stones away or leaves the "
                               "board, so that was left out.");
}
