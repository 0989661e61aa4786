#include "api/reports/diagram_board.h"

#include <math.h>

#include "api/names.h"
#include "api/reports/diagram_shapes.h"

/* The origin is the top left point. RIM is the board beyond its outer lines, and GUTTER the room
 * for coordinates beyond that. */
enum { RIM = 24, GUTTER = 32 };

static int x_of(Point point) { return point_x(point) * CELL; }
static int y_of(Point point) { return point_y(point) * CELL; }

static void write_star_points(Buffer *out, int size) {
    int near = size >= 13 ? 3 : 2, far = size - 1 - near, middle = size / 2;
    const int stars[][2] = {{middle, middle}, {near, near}, {near, far}, {far, near}, {far, far}};
    for (int i = size % 2 ? 0 : 1; i < (size >= 9 ? 5 : 1); i++)
        buffer_printf(out, "<circle cx=\"%d\" cy=\"%d\" r=\"4\" fill=\"#555\"/>",
                      stars[i][0] * CELL, stars[i][1] * CELL);
}

static void write_grid(Buffer *out, int size, bool has_heat) {
    int end = (size - 1) * CELL;
    buffer_printf(out, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"6\" fill=\"%s\"/>",
                  -RIM, -RIM, end + 2 * RIM, end + 2 * RIM, has_heat ? "#fff" : "#f8ecd0");
    const char *colour = has_heat ? "#999" : "#6b6252";
    buffer_printf(out, "<path stroke=\"%s\" stroke-width=\"1\" d=\"", colour);
    for (int at = CELL; at < end; at += CELL)
        buffer_printf(out, "M%d 0V%dM0 %dH%d", at, end, at, end);
    buffer_printf(out,
                  "\"/><rect width=\"%d\" height=\"%d\" fill=\"none\" stroke=\"%s\" "
                  "stroke-width=\"2.2\"/>",
                  end, end, colour);
    write_star_points(out, size);
    buffer_append_text(out, "\n<g data-part=\"coordinates\" font-size=\"17\" fill=\"#555\">");
    for (int i = 0; i < size; i++)
        buffer_printf(out, "<text x=\"%d\" y=\"%d\">%c</text><text x=\"%d\" y=\"%d\">%d</text>",
                      i * CELL, end + RIM + 20, 'a' + i, -RIM - GUTTER / 2, i * CELL + 6, size - i);
    buffer_append_text(out, "</g>\n");
}

/* The data attributes let a program read the picture. */
static void open_point(Buffer *out, const char *part, const char *kind, Point point, int size) {
    buffer_printf(out, "<g data-part=\"%s\" data-point=\"%s\"", part, point_name(point, size).text);
    if (kind) buffer_printf(out, " data-kind=\"%s\"", kind);
    buffer_printf(out, " transform=\"translate(%d %d)\">", x_of(point), y_of(point));
}

static void write_heat(Buffer *out, const HeatMap *heat, int size) {
    for (Point point = 0; point < POINT_COUNT; point++) {
        const HeatCell *cell = &heat->cells[point];
        if (!cell->band) continue;
        open_point(out, "heat", NULL, point, size);
        shape_heat(out, cell->band->shade, cell->text);
        buffer_append_text(out, "</g>\n");
    }
}

/* A band under the stones, since a stroke over them would hide their numbers. */
static void write_five(Buffer *out, Point first, Point last, int size) {
    buffer_printf(out, "<g data-part=\"five\" data-from=\"%s\" data-to=\"%s\">",
                  point_name(first, size).text, point_name(last, size).text);
    for (int inner = 0; inner < 2; inner++)
        buffer_printf(out, "<path d=\"M%d %d %d %d\" stroke=\"%s\" stroke-width=\"%d\"/>",
                      x_of(first), y_of(first), x_of(last), y_of(last),
                      inner ? "#ffc247" : "#7a4a00", inner ? 45 : 48);
    buffer_append_text(out, "</g>\n");
}

static void write_stones(Buffer *out, const Diagram *diagram) {
    const Position *position = &diagram->position;
    int numbers[POINT_COUNT] = {0};
    for (int i = 0; i < diagram->move_count; i++) numbers[diagram->moves[i]] = i + 1;
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        SetCursor cursor = set_cursor(&position->stones[colour]);
        for (Point point; (point = set_next(&cursor));) {
            open_point(out, "stone", colour_names[colour], point, position->size);
            shape_stone(out, colour, numbers[point], true);
            buffer_append_text(out, "</g>\n");
        }
    }
    Colour colour = position->to_play;
    for (int i = 0; i < diagram->line_length; i++, colour = opponent_of(colour)) {
        if (diagram->line[i] == PASS) continue;
        open_point(out, "line", colour_names[colour], diagram->line[i], position->size);
        shape_stone(out, colour, diagram->move_count + i + 1, false);
        buffer_append_text(out, "</g>\n");
    }
}

static bool is_covered(const Diagram *diagram, Point point) {
    for (int i = 0; i < diagram->line_length; i++)
        if (diagram->line[i] == point) return true;
    return position_stone(&diagram->position, point) != STONE_NONE ||
           (diagram->heat && diagram->heat->cells[point].band);
}

static void write_marks(Buffer *out, const Diagram *diagram) {
    static const char *const names[MARK_KINDS] = {"cross", "ring", "square", "triangle"};
    for (MarkKind kind = 0; kind < MARK_KINDS; kind++) {
        SetCursor cursor = set_cursor(&diagram->marks[kind].points);
        for (Point point; (point = set_next(&cursor));) {
            open_point(out, "mark", names[kind], point, diagram->position.size);
            bool steps_aside =
                (kind == MARK_CROSS || kind == MARK_SQUARE) && is_covered(diagram, point);
            if (steps_aside)
                buffer_printf(out, "<g transform=\"translate(%d -15) scale(.7)\">",
                              kind == MARK_CROSS ? 15 : -15);
            if (steps_aside && kind == MARK_CROSS)
                buffer_append_text(out, "<circle r=\"14\" fill=\"#fff\"/>");
            shape_mark(out, kind, position_stone(&diagram->position, point) == STONE_BLACK);
            buffer_append_text(out, steps_aside ? "</g></g>\n" : "</g>\n");
        }
    }
}

int diagram_board_write(Buffer *out, const Diagram *diagram, int top, int width) {
    int size = diagram->position.size, side = (size - 1) * CELL + 2 * RIM + GUTTER;
    /* A small board is not blown up to the full width. */
    double scale = fmin((double)width / (side + GUTTER / 2.0), 1.25);
    double left = (width - (side + GUTTER / 2.0) * scale) / 2 + (GUTTER + RIM) * scale;
    buffer_printf(out,
                  "<g transform=\"translate(%.1f %.1f) scale(%.4f)\" text-anchor=\"middle\" "
                  "stroke-width=\"1.4\">\n",
                  left, top + RIM * scale, scale);
    write_grid(out, size, diagram->heat != NULL);
    if (diagram->heat) write_heat(out, diagram->heat, size);
    if (diagram->five_length)
        write_five(out, diagram->five[0], diagram->five[diagram->five_length - 1], size);
    write_stones(out, diagram);
    write_marks(out, diagram);
    buffer_append_text(out, "</g>\n");
    return (int)ceil(side * scale);
}
