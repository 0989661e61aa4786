#include "api/reports/additions.h"

#include <inttypes.h>
#include <stdio.h>

#include "api/reports/unstamped.h"
#include "api/text/text.h"
#include "api/tree/properties.h"

/* Its values are NAME:LENGTH:CHECKSUM for a text, and "move" for a node of our own lines. */
#define STAMPS "GD"
#define OUR_MOVE "move"

enum { MOST_STAMPS = 16 }; /* of a node; a review adds far fewer */

/* FNV-1a, cut to nine decimal digits. Stored files have it, so it must never change. */
static int checksum(Span text) {
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < text.length; i++) hash = (hash ^ (uint8_t)text.data[i]) * 16777619U;
    return (int)(hash % 1000000000U);
}

void additions_add_text(Tree *tree, NodeId node, const char *name, Span text) {
    char stamp[64];
    snprintf(stamp, sizeof stamp, "%s:%zu:%d", name, text.length, checksum(text));
    tree_add_text(tree, node, name, text);
    tree_add_value(tree, node, STAMPS, span_of(stamp));
}

NodeId additions_add_move(Tree *tree, NodeId parent, Colour player, Point move) {
    NodeId node = tree_add_child(tree, parent, player, move);
    tree_add_value(tree, node, STAMPS, span_of(OUR_MOVE));
    return node;
}

typedef struct {
    size_t length;
    int checksum;
    bool was_found;
} Stamp;

static bool begins_with_stamped(Span line, void *context, size_t *length) {
    Stamp *stamp = context;
    if (stamp->was_found || line.length < stamp->length || (line.length && !stamp->length))
        return false;
    *length = stamp->length;
    return stamp->was_found = checksum((Span){line.data, stamp->length}) == stamp->checksum;
}

static void remove_stamped_text(Tree *tree, NodeId node, Span written) {
    char name[3] = {0};
    for (size_t i = 0; i < 2 && is_letter(span_at(written, 0)); i++) {
        name[i] = written.data[0];
        written = span_from(written, 1);
    }
    int numbers[2];
    for (int i = 0; i < 2; i++) {
        if (span_at(written, 0) != ':') return;
        written = span_from(written, 1);
        if ((numbers[i] = text_take_digits(&written)) < 0) return;
    }
    if (strcmp(name, STAMPS) != 0)
        tree_remove_from_lines(tree, node, name, begins_with_stamped,
                               &(Stamp){(size_t)numbers[0], .checksum = numbers[1]});
}

/* Leaves the stamp of a move of ours for the pruning. */
static void remove_texts(Tree *tree, NodeId node, bool *has_verdicts) {
    Property stamps = tree_property(tree, node, STAMPS);
    bool is_ours = false;
    if (!stamps) is_ours = unstamped_remove_texts(tree, node, has_verdicts);
    int count = 0;
    for (Value value = tree_first_value(tree, stamps); value && count++ < MOST_STAMPS;
         value = tree_next_value(tree, stamps, value)) {
        is_ours |= text_is(tree_value(tree, value), OUR_MOVE);
        remove_stamped_text(tree, node, tree_value(tree, value));
    }
    tree_remove_property(tree, node, STAMPS);
    if (is_ours) tree_add_value(tree, node, STAMPS, span_of(OUR_MOVE));
    /* Only the first move of such a line has a comment, and the others have nothing. */
    for (NodeId next = node; is_ours && !stamps;) {
        next = tree_first_child(tree, next);
        if (next == NO_NODE || tree_first_property(tree, next)) break;
        tree_add_value(tree, next, STAMPS, span_of(OUR_MOVE));
    }
}

/* A line that the user has added to stays whole. */
static bool is_only_ours(const Tree *tree, NodeId node) {
    for (NodeId next; node != NO_NODE; node = next) {
        Property first = tree_first_property(tree, node);
        next = tree_first_child(tree, node);
        if (!first || tree_next_property(tree, first) ||
            strcmp(tree_property_name(tree, first), STAMPS) != 0 ||
            tree_next_sibling(tree, next) != NO_NODE)
            return false;
    }
    return true;
}

void additions_remove(Tree *tree) {
    bool has_verdicts = false;
    for (NodeId node = TREE_ROOT; node != NO_NODE; node = tree_next(tree, node))
        if (tree_first_property(tree, node)) remove_texts(tree, node, &has_verdicts);
    /* The main line is the user's, whoever first suggested its moves. */
    for (NodeId node = TREE_ROOT; node != NO_NODE; node = tree_first_child(tree, node))
        tree_remove_property(tree, node, STAMPS);
    for (NodeId node = TREE_ROOT; node != NO_NODE; node = tree_next(tree, node)) {
        tree_remove_property(tree, node, STAMPS);
        if (tree_next_sibling(tree, tree_first_child(tree, node)) != NO_NODE)
            tree_prune(tree, node, is_only_ours);
    }
}
