/* The page around the board: the players, the caption and the legend. */
#include "api/reports/diagram.h"

#include "api/reports/diagram_board.h"
#include "api/reports/diagram_shapes.h"
#include "api/reports/svg_text.h"
#include "api/reports/xml_text.h"

enum {
    WIDTH = 560,
    MARGIN = 14,
    TEXT_WIDTH = WIDTH - 2 * MARGIN,
    CAPTION_FONT = 16,
    NAME_FONT = 15,
    SMALLEST_NAME_FONT = 11,
    LEGEND_FONT = 13,
    ICON = 26, /* with the gap after it */
    ROW = 22,
};

static void open_icon(Buffer *out, int x, int y) {
    buffer_printf(out, "<g transform=\"translate(%d %d) scale(.48)\" stroke-width=\"2\">", x + 10,
                  y + 9);
}

/* Each name is an element of its own, so that one in a right-to-left script moves nothing else. */
static int write_players(Buffer *out, const Span players[2], int top) {
    if (!players[BLACK].length && !players[WHITE].length) return 0;
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        int x = colour == BLACK ? MARGIN : WIDTH / 2 + MARGIN / 2;
        buffer_append_text(out, "<g data-part=\"player\">");
        open_icon(out, x, top + 1);
        shape_stone(out, colour, 0, true);
        buffer_append_text(out, "</g>");
        Span name =
            players[colour].length ? players[colour] : span_of(colour == BLACK ? "Black" : "White");
        int room = (TEXT_WIDTH - MARGIN) / 2 - ICON, font = NAME_FONT;
        while (font > SMALLEST_NAME_FONT && svg_text_width(name, font) > room) font--;
        svg_text_write(out, name, (TextBox){x + ICON, top + NAME_FONT - font, room, font, 1});
        buffer_append_text(out, "</g>\n");
    }
    return ROW + 8;
}

/* Entries fill two columns, and a long one takes both. */
typedef struct {
    Buffer *out;
    int y; /* of the row that is being filled */
    bool is_half_full;
} Legend;

static void end_row(Legend *legend) {
    legend->y += legend->is_half_full ? ROW : 0;
    legend->is_half_full = false;
}

/* Writes the words, and leaves the icon's group open. */
static void open_entry(Legend *legend, Span words) {
    bool is_long = svg_text_width(words, LEGEND_FONT) > TEXT_WIDTH / 2 - ICON;
    if (is_long) end_row(legend);
    int x = legend->is_half_full ? WIDTH / 2 : MARGIN;
    buffer_append_text(legend->out, "<g data-part=\"key\">");
    int height = svg_text_write(
        legend->out, words,
        (TextBox){x + ICON, legend->y, WIDTH - MARGIN - ICON - x, LEGEND_FONT, is_long ? 3 : 1});
    open_icon(legend->out, x, legend->y);
    if (is_long) legend->y += height + 4;
    else if (legend->is_half_full) end_row(legend);
    else legend->is_half_full = true;
}

static void close_entry(Legend *legend) { buffer_append_text(legend->out, "</g></g>\n"); }

static bool is_on_board(const HeatMap *heat, const HeatBand *band) {
    for (Point point = 0; point < POINT_COUNT; point++)
        if (heat->cells[point].band == band) return true;
    return false;
}

static void write_heat_legend(Legend *legend, const HeatMap *heat) {
    end_row(legend);
    legend->y += 4;
    buffer_append_text(legend->out, "<g data-part=\"heat-title\" font-weight=\"bold\">");
    legend->y += 4 + svg_text_write(legend->out, span_of(heat->title),
                                    (TextBox){MARGIN, legend->y, TEXT_WIDTH, LEGEND_FONT, 3});
    buffer_append_text(legend->out, "</g>\n");
    for (const HeatBand *band = heat->bands; band < heat->bands + heat->band_count; band++) {
        if (!is_on_board(heat, band)) continue;
        Buffer words = {0};
        buffer_printf(&words, "%s: %s", band->range, band->meaning);
        open_entry(legend, buffer_span(&words));
        shape_heat(legend->out, band->shade, "");
        close_entry(legend);
        legend->out->failed |= words.failed;
        buffer_free(&words);
    }
}

/* A reader would otherwise hunt for the missing numbers. */
static void write_passes(Legend *legend, const Diagram *diagram) {
    Buffer words = {0};
    for (int i = 0; i < diagram->move_count + diagram->line_length; i++) {
        int ahead = i - diagram->move_count;
        if ((ahead < 0 ? diagram->moves[i] : diagram->line[ahead]) == PASS)
            buffer_printf(&words, "%s%d", words.length ? ", " : "Passed: move ", i + 1);
    }
    if (words.length) {
        buffer_append_text(legend->out, "<g data-part=\"passes\">");
        legend->y += 4 + svg_text_write(legend->out, buffer_span(&words),
                                        (TextBox){MARGIN, legend->y, TEXT_WIDTH, LEGEND_FONT, 2});
        buffer_append_text(legend->out, "</g>\n");
    }
    legend->out->failed |= words.failed;
    buffer_free(&words);
}

static int write_legend(Buffer *out, const Diagram *diagram, int top) {
    Legend legend = {out, top, false};
    buffer_append_text(out, "<g fill=\"#444\">\n");
    if (diagram->line_length && diagram->line_meaning) {
        open_entry(&legend, span_of(diagram->line_meaning));
        shape_stone(out, WHITE, 0, false);
        close_entry(&legend);
    }
    for (MarkKind kind = 0; kind < MARK_KINDS; kind++) {
        const Marks *marks = &diagram->marks[kind];
        if (!marks->meaning || set_is_empty(&marks->points)) continue;
        open_entry(&legend, span_of(marks->meaning));
        shape_mark(out, kind, false);
        close_entry(&legend);
    }
    if (diagram->heat) write_heat_legend(&legend, diagram->heat);
    end_row(&legend);
    write_passes(&legend, diagram);
    buffer_append_text(out, "</g>\n");
    return legend.y - top;
}

/* Returns the picture's height. */
static int write_contents(Buffer *out, const Diagram *diagram) {
    int y = MARGIN;
    y += write_players(out, diagram->players, y);
    y += diagram_board_write(out, diagram, y, WIDTH);
    if (diagram->caption.length) {
        buffer_append_text(out, "<g data-part=\"caption\">\n");
        y += 12 + svg_text_write(out, diagram->caption,
                                 (TextBox){MARGIN, y + 4, TEXT_WIDTH, CAPTION_FONT, 6});
        buffer_append_text(out, "</g>\n");
    }
    return y + write_legend(out, diagram, y) + MARGIN / 2;
}

void diagram_write(Buffer *out, const Diagram *diagram) {
    Buffer contents = {0};
    int height = write_contents(&contents, diagram);
    /* A large board is shown larger, so that its numbers stay legible. */
    int parts = max_int(diagram->position.size, 15) + 1;
    buffer_printf(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" width=\"%d\" "
                  "height=\"%d\" role=\"img\" font-family=\"Helvetica, Arial, sans-serif\" "
                  "fill=\"" DIAGRAM_INK "\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n"
                  "<title>",
                  WIDTH, height, WIDTH * parts / 16, height * parts / 16);
    xml_append_text(out, diagram->caption.length ? diagram->caption : span_of("A Gomoku board"));
    buffer_printf(out, "</title>\n<rect width=\"%d\" height=\"%d\" fill=\"#fff\"/>\n", WIDTH,
                  height);
    buffer_append(out, contents.data, contents.length);
    buffer_append_text(out, "</svg>\n");
    out->failed |= contents.failed;
    buffer_free(&contents);
}
