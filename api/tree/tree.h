/* A game as a tree. A node may have a move, and has properties that are named as in SGF, which is
 * the richest of the formats. A node's first child continues its line. Nothing here checks rules,
 * or recurses. Running out of memory drops what was to be added, and counts as a shortage. */
#pragma once

#include <stdint.h>

#include "api/text/buffer.h"
#include "engine/board/position.h"

/* A node's number is higher than its parent's. */
typedef uint32_t NodeId;
#define TREE_ROOT ((NodeId)0)
#define NO_NODE ((NodeId)UINT32_MAX)

enum { MAX_PROPERTIES = 200 }; /* of one node */

typedef struct {
    NodeId parent;
    NodeId last_child;   /* 0 if it has none */
    NodeId next_sibling; /* in a ring, so the last one's is the first */
    uint32_t properties; /* the first one's place in the tree's notes, or 0 */
    int32_t line;        /* in its file, or 0 */
    int16_t move;        /* a Point, which may be off the board; PASS; or NO_POINT */
    uint8_t player;      /* a Colour, if there is a move */
} Node;

/* It starts zeroed, as a root with no move. */
typedef struct {
    Node root;
    Buffer nodes; /* the others */
    Buffer notes; /* properties and their values */
} Tree;

void tree_free(Tree *tree);
static inline bool tree_failed(const Tree *tree) {
    return tree->nodes.failed || tree->notes.failed;
}
static inline NodeId tree_count(const Tree *tree) {
    return (NodeId)(1 + tree->nodes.length / sizeof(Node));
}

/* It lasts until a node is added. */
static inline Node *tree_node(const Tree *tree, NodeId id) {
    return id ? (Node *)(void *)tree->nodes.data + (id - 1) : (Node *)&tree->root;
}

/* These take NO_NODE, and give it if there is no such node. */
NodeId tree_parent(const Tree *tree, NodeId id);
NodeId tree_first_child(const Tree *tree, NodeId id);
NodeId tree_next_sibling(const Tree *tree, NodeId id);
NodeId tree_add_child(Tree *tree, NodeId parent, Colour player, Point move);
NodeId tree_add_first_child(Tree *tree, NodeId parent, Colour player, Point move);

/* The next node of the line that has a move. */
NodeId tree_next_move(const Tree *tree, NodeId id);

/* Depth first. The second passes over what is below `id`. */
NodeId tree_next(const Tree *tree, NodeId id);
NodeId tree_next_branch(const Tree *tree, NodeId id);

/* Cuts off each child of `parent` that `is_unwanted`, with all that is below it. */
void tree_prune(Tree *tree, NodeId parent, bool (*is_unwanted)(const Tree *tree, NodeId child));
