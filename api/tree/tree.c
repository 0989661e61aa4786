#include "api/tree/tree.h"

void tree_free(Tree *tree) {
    buffer_free(&tree->nodes);
    buffer_free(&tree->notes);
    tree->root = (Node){0};
}

NodeId tree_parent(const Tree *tree, NodeId id) {
    return id == NO_NODE || id == TREE_ROOT ? NO_NODE : tree_node(tree, id)->parent;
}

NodeId tree_first_child(const Tree *tree, NodeId id) {
    NodeId last = id == NO_NODE ? 0 : tree_node(tree, id)->last_child;
    return last ? tree_node(tree, last)->next_sibling : NO_NODE;
}

NodeId tree_next_sibling(const Tree *tree, NodeId id) {
    NodeId parent = tree_parent(tree, id);
    if (parent == NO_NODE || tree_node(tree, parent)->last_child == id) return NO_NODE;
    return tree_node(tree, id)->next_sibling;
}

/* In a ring, the first place and the last differ only in what the parent points to. */
static void link_as_first(Tree *tree, NodeId parent, NodeId id) {
    Node *above = tree_node(tree, parent), *node = tree_node(tree, id);
    if (!above->last_child) {
        above->last_child = node->next_sibling = id;
        return;
    }
    Node *last = tree_node(tree, above->last_child);
    node->next_sibling = last->next_sibling;
    last->next_sibling = id;
}

NodeId tree_add_first_child(Tree *tree, NodeId parent, Colour player, Point move) {
    if (parent == NO_NODE) return NO_NODE;
    NodeId id = tree_count(tree);
    Node node = {parent, .move = (int16_t)move, .player = (uint8_t)player};
    buffer_append(&tree->nodes, &node, sizeof node);
    if (tree->nodes.failed) return NO_NODE;
    link_as_first(tree, parent, id);
    return id;
}

NodeId tree_add_child(Tree *tree, NodeId parent, Colour player, Point move) {
    NodeId id = tree_add_first_child(tree, parent, player, move);
    if (id != NO_NODE) tree_node(tree, parent)->last_child = id;
    return id;
}

NodeId tree_next_move(const Tree *tree, NodeId id) {
    do id = tree_first_child(tree, id);
    while (id != NO_NODE && tree_node(tree, id)->move == NO_POINT);
    return id;
}

NodeId tree_next_branch(const Tree *tree, NodeId id) {
    while (id != NO_NODE && tree_next_sibling(tree, id) == NO_NODE) id = tree_parent(tree, id);
    return tree_next_sibling(tree, id);
}

NodeId tree_next(const Tree *tree, NodeId id) {
    NodeId child = tree_first_child(tree, id);
    return child != NO_NODE ? child : tree_next_branch(tree, id);
}

void tree_prune(Tree *tree, NodeId parent, bool (*is_unwanted)(const Tree *tree, NodeId child)) {
    NodeId last = tree_node(tree, parent)->last_child, next = tree_first_child(tree, parent);
    tree_node(tree, parent)->last_child = 0;
    for (NodeId child = next; child != NO_NODE; child = next) {
        next = child == last ? NO_NODE : tree_node(tree, child)->next_sibling;
        if (is_unwanted(tree, child)) continue;
        link_as_first(tree, parent, child);
        tree_node(tree, parent)->last_child = child;
    }
}
