#include "api/reports/diagram_shapes.h"

#include <math.h>

#include "api/reports/xml_text.h"

#define ACCENT "#c8380a"
#define SECOND_ACCENT "#0a62b0"

/* The baseline is set by hand, since word processors ignore dominant-baseline. */
static void write_label(Buffer *out, int font_size, const char *colour) {
    buffer_printf(out, "<text y=\"%.1f\" font-size=\"%d\" fill=\"%s\">", font_size * 0.36,
                  font_size, colour);
}

void shape_stone(Buffer *out, Colour colour, int number, bool is_played) {
    if (!is_played)
        buffer_append_text(out, "<circle r=\"18.6\" fill=\"#fff\" stroke=\"" ACCENT
                                "\" stroke-width=\"2.4\"/>");
    buffer_printf(out, "<circle r=\"%s\" fill=\"%s\" stroke=\"" DIAGRAM_INK "\"/>",
                  is_played ? "18" : "15", colour == BLACK ? DIAGRAM_INK : "#fff");
    if (!number) return;
    int font_size = number < 10 ? 20 : number < 100 ? 19 : number < 1000 ? 16 : 13;
    write_label(out, font_size - (is_played ? 0 : 2), colour == BLACK ? "#fff" : DIAGRAM_INK);
    buffer_printf(out, "%d</text>", number);
}

void shape_mark(Buffer *out, MarkKind kind, bool is_on_dark) {
    static const char *const outlines[MARK_KINDS] = {
        [MARK_CROSS] = "path d=\"M-9-9 9 9M-9 9 9-9\" fill=\"none\"",
        /* Dashed, or it would pass for a white stone. */
        [MARK_RING] = "circle r=\"20\" fill=\"none\" stroke-dasharray=\"6 6.57\"",
        [MARK_SQUARE] = "path d=\"M-6-6H6V6H-6Z\" fill=\"" SECOND_ACCENT "\"",
        [MARK_TRIANGLE] = "path d=\"M0-11 10 7H-10Z\" fill=\"none\"",
    };
    const char *outline = outlines[kind], *colour = kind == MARK_SQUARE ? SECOND_ACCENT : ACCENT;
    /* A white edge sets it off from the grid, and from any heat. */
    if (is_on_dark && kind == MARK_TRIANGLE) colour = "#fff";
    else buffer_printf(out, "<%s stroke=\"#fff\" stroke-width=\"6.5\"/>", outline);
    buffer_printf(out, "<%s stroke=\"%s\" stroke-width=\"3.6\"/>", outline, colour);
}

/* From pale yellow through green to dark blue, after ColorBrewer's YlGnBu. It darkens all the way,
 * so its order survives colour blindness and a grey printer. */
static unsigned colour_of(double shade) {
    static const double stops[][3] = {{255, 255, 217}, {237, 248, 177}, {199, 233, 180},
                                      {127, 205, 187}, {65, 182, 196},  {29, 125, 184},
                                      {37, 72, 158}};
    enum { LAST = sizeof stops / sizeof *stops - 1 };
    if (shade < 0) return 0xe2e2e2;
    double place = fmin(shade, 1) * LAST;
    int below = min_int((int)place, LAST - 1);
    unsigned colour = 0;
    for (int i = 0; i < 3; i++) {
        double rise = stops[below + 1][i] - stops[below][i];
        colour = colour << 8 | (unsigned)lround(stops[below][i] + rise * (place - below));
    }
    return colour;
}

void shape_heat(Buffer *out, double shade, const char *text) {
    buffer_printf(out,
                  "<rect x=\"-18\" y=\"-18\" width=\"36\" height=\"36\" rx=\"4\" fill=\"#%06x\" "
                  "stroke=\"#b4b4b4\" stroke-width=\".6\"/>",
                  colour_of(shade));
    size_t length = strlen(text);
    if (!length) return;
    int font_size = length < 3 ? 17 : length < 4 ? 15 : length < 5 ? 13 : 11;
    write_label(out, font_size, shade > 0.75 ? "#fff" : shade < 0 ? "#555" : DIAGRAM_INK);
    xml_append_text(out, span_of(text));
    buffer_append_text(out, "</text>");
}
