/* How readers add to a record's tree. */
#include <inttypes.h>
#include <stdio.h>

#include "api/formats/reader.h"
#include "api/text/text.h"

bool tree_fits(const FileTerms *terms, uint64_t nodes, Problem *problem) {
    int most = terms->is_local ? MAX_LOCAL_TREE_NODES : MAX_TREE_NODES;
    return nodes <= (uint64_t)most ||
           problem_set(problem, PROBLEM_TOO_LARGE, "/record", "A tree may have at most %d nodes%s.",
                       most, terms->is_local ? "" : " here; the command line takes larger ones");
}

static bool has_room(RecordReader *reader) {
    Record *record = reader->record;
    return !record->problem.kind &&
           tree_fits(&reader->terms, tree_count(&record->tree), &record->problem);
}

static NodeId extend_main_line(RecordReader *reader, Colour player, Point move) {
    if (!has_room(reader)) return NO_NODE;
    return reader->tip = tree_add_first_child(&reader->record->tree, reader->tip, player, move);
}

NodeId record_last_node(RecordReader *reader) {
    const Game *game = &reader->record->game;
    for (int *ply = &reader->tip_ply; *ply < game->move_count; ++*ply)
        extend_main_line(reader, (Colour)((game->start.to_play + (unsigned)*ply) % 2),
                         game->moves[*ply]);
    return reader->tip;
}

NodeId record_add_variation(RecordReader *reader, NodeId parent, Colour player, Point move) {
    reader->record->has_variations = true;
    if (reader->terms.use == USE_MAIN_LINE || reader->is_passing_over || !has_room(reader))
        return NO_NODE;
    return tree_add_child(&reader->record->tree, parent, player, move);
}

NodeId record_add_child(RecordReader *reader, NodeId parent, Colour player, Point move) {
    return parent == reader->tip ? extend_main_line(reader, player, move)
                                 : record_add_variation(reader, parent, player, move);
}

void record_check_text(RecordReader *reader, Span text) {
    reader->record->has_undecoded_notes |=
        reader->is_decoded ? text.length && memmem(text.data, text.length, REPLACEMENT_CHARACTER,
                                                   strlen(REPLACEMENT_CHARACTER))
                           : !text_is_utf8(text);
}

static void add(RecordReader *reader, NodeId node, const char *name, Span bytes,
                bool (*add_to_tree)(Tree *, NodeId, const char *, Span)) {
    if (node == NO_NODE) return;
    record_check_text(reader, bytes);
    if (!reader->is_passing_over && !add_to_tree(&reader->record->tree, node, name, bytes))
        problem_set(&reader->record->problem, PROBLEM_TOO_LARGE, "/record",
                    "A node may have at most %d properties.", MAX_PROPERTIES);
}

void record_add_value(RecordReader *reader, NodeId node, const char *name, Span written) {
    add(reader, node, name, written, tree_add_value);
}

void record_add_whole_text(RecordReader *reader, NodeId node, const char *name, Span text) {
    add(reader, node, name, text, tree_add_text);
}

void record_add_text(RecordReader *reader, NodeId node, const char *name, Span text) {
    text = text_trim(text);
    if (text.length || !property_is_text(name)) record_add_whole_text(reader, node, name, text);
}

void record_add_comment(RecordReader *reader, NodeId node, Span text) {
    record_add_text(reader, node, "C", text);
}

void record_set_fact(RecordReader *reader, Fact fact, Span text) {
    tree_remove_property(&reader->record->tree, TREE_ROOT, fact_properties[fact]);
    record_add_text(reader, TREE_ROOT, fact_properties[fact], text);
}

Span record_fact(RecordReader *reader, Fact fact) {
    facts_read(&reader->record->facts, fact, &reader->record->tree);
    return buffer_span(&reader->record->facts.texts[fact]);
}

void record_set_move_time(RecordReader *reader, NodeId node, int64_t ms) {
    char seconds[32];
    if (ms < 0 || ms > MAX_MOVE_MS) return;
    snprintf(seconds, sizeof seconds, "%" PRId64 ".%03d", ms / 1000, (int)(ms % 1000));
    tree_remove_property(&reader->record->tree, node, MOVE_TIME_PROPERTY);
    record_add_value(reader, node, MOVE_TIME_PROPERTY, span_of(seconds));
}
