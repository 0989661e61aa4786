#include "api/reports/library_writer.h"

#include "api/formats/renlib.h"
#include "api/text/stream.h"
#include "api/text/text.h"
#include "api/tree/properties.h"

typedef struct {
    Buffer *out;
    const Tree *tree;
    iconv_t encoder; /* NULL to leave the text as it is */
    Buffer text, lines;
    bool has_wide_text, has_lost_letters;
} LibraryFile;

/* A comment's first line is its headline, and the others end as on Windows. */
static void break_lines(Span text, bool has_headline, Buffer *out) {
    if (has_headline && is_line_end(span_at(text, 0))) {
        buffer_append_text(out, "\b");
        has_headline = false;
    }
    for (; text.length; text = span_from(text, 1)) {
        char c = text.data[0];
        if (c == '\r' && span_at(text, 1) == '\n') continue;
        if (is_line_end(c)) buffer_append_text(out, has_headline ? "\b" : "\r\n");
        else buffer_append(out, c && c != RENLIB_HEADLINE_END ? &c : " ", 1);
        has_headline &= !is_line_end(c);
    }
}

static void write_text(LibraryFile *file, NodeId node, const char *name) {
    Buffer *out = file->out;
    file->text.length = file->lines.length = 0;
    tree_append_text(file->tree, node, name, &file->text);
    break_lines(buffer_span(&file->text), !strcmp(name, "C"), &file->lines);
    Span text = buffer_span(&file->lines);
    size_t start = out->length;
    if (file->encoder) file->has_lost_letters |= !text_encode(file->encoder, text, out);
    else buffer_append(out, text.data, text.length);
    bool is_ascii = true;
    for (size_t i = 0; i < text.length; i++) is_ascii &= (uint8_t)text.data[i] < 0x80;
    file->has_wide_text |= !is_ascii && text_is_utf8(text);
    buffer_append(out, "\0", 2 - (out->length - start) % 2);
}

static void write_node(LibraryFile *file, NodeId id) {
    const Tree *tree = file->tree;
    const Node *node = tree_node(tree, id);
    bool has_comment = tree_property(tree, id, "C"),
         has_label = tree_property(tree, id, LIBRARY_LABEL);
    int flags = (tree_next_sibling(tree, id) != NO_NODE ? RENLIB_HAS_SIBLING : 0) |
                (node->last_child ? 0 : RENLIB_IS_LEAF) |
                (tree_property(tree, id, LIBRARY_MARK) ? RENLIB_IS_MARKED : 0) |
                (has_comment ? RENLIB_HAS_COMMENT : 0) |
                (tree_property(tree, id, START_PROPERTY) ? RENLIB_IS_START : 0) |
                (node->player == NOT_PLAYED ? RENLIB_IS_NO_MOVE : 0) |
                (has_label ? RENLIB_HAS_MORE_FLAGS : 0);
    uint8_t bytes[] = {(uint8_t)renlib_code(node->move), (uint8_t)flags, 0, RENLIB_HAS_LABEL >> 8};
    buffer_append(file->out, bytes, has_label ? 4 : 2);
    if (has_comment) write_text(file, id, "C");
    if (has_label) write_text(file, id, LIBRARY_LABEL);
}

/* Version 3.0 has no root and no passes, and begins in the centre. RenLib itself writes that
 * whenever it can, so it is what most programs read. */
static bool fits_old_version(const Tree *tree) {
    NodeId first = tree_first_child(tree, TREE_ROOT);
    for (NodeId id = 0; id < tree_count(tree); id++)
        if (tree_node(tree, id)->move == PASS) return false;
    return first != NO_NODE && !tree->root.properties &&
           tree_next_sibling(tree, first) == NO_NODE &&
           tree_node(tree, first)->player != NOT_PLAYED &&
           renlib_code(tree_node(tree, first)->move) == RENLIB_CENTRE;
}

void library_write(Buffer *out, const Library *library, Charset charset, Warnings *warnings) {
    const Tree *tree = &library->tree;
    LibraryFile file = {out, tree, .encoder = encoder_open(charset)};
    bool is_old = fits_old_version(tree);
    buffer_append_text(out, RENLIB_SIGNATURE);
    buffer_append(out, (const char[]){3, is_old ? 0 : 4}, 2);
    for (size_t i = strlen(RENLIB_SIGNATURE) + 2; i < RENLIB_HEADER_BYTES; i++)
        buffer_append_text(out, "\xff");
    for (NodeId id = is_old ? tree_first_child(tree, TREE_ROOT) : TREE_ROOT; id != NO_NODE;
         id = tree_next(tree, id))
        write_node(&file, id);
    library_warn(library, warnings);
    if (file.has_lost_letters)
        warnings_add(warnings, "%s cannot hold some letters, so each was written as ?.",
                     charset.text);
    if (file.has_wide_text && !file.encoder)
        warnings_add(warnings, "The text was written in UTF-8, but RenLib shows it in the system's "
                               "code page; for that, give an output charset such as GBK.");
    out->failed |= tree_failed(tree) || file.text.failed || file.lines.failed;
    if (file.encoder) iconv_close(file.encoder);
    buffer_free(&file.text);
    buffer_free(&file.lines);
}
