#include "api/reports/sheet.h"

#include "api/names.h"
#include "api/reports/diagram.h"
#include "api/reports/xml_text.h"

/* Six puzzles fit both A4 and Letter. */
static const char beginning[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<title>Gomoku puzzles</title>\n<style>\n"
    "@page { margin: 12mm }\n"
    "body { font: 10pt/1.25 Helvetica, Arial, sans-serif; color: #000; background: #fff;\n"
    "  max-width: 186mm; margin: auto; orphans: 1; widows: 1 }\n"
    "h1 { font-size: 14pt; margin: 0 0 2mm }\n"
    "figure { display: inline-block; vertical-align: top; box-sizing: border-box; width: 90mm;\n"
    "  max-width: 100%; margin: 0; padding: 0 3mm 3mm 0; break-inside: avoid }\n"
    "svg { display: block; width: 69mm; max-width: 100%; height: auto }\n"
    "small { display: block; font-size: 8pt; overflow-wrap: anywhere }\n"
    "#solutions { break-before: page }\n"
    "#solutions figure { width: 60mm }\n"
    "@media screen { body { padding: 5mm } figure { margin-bottom: 5mm }\n"
    "  #solutions { margin-top: 60vh } }\n"
    "</style>\n<h1>Gomoku puzzles</h1>\n";

static void write_task(Buffer *out, size_t number, const Exercise *exercise) {
    const Position *position = &exercise->position;
    buffer_printf(out,
                  "<figure><figcaption><b>%zu. %s to play and win in %d moves</b>\n"
                  "<small>%s, difficulty %d of %d</small></figcaption>\n",
                  number, position->to_play == BLACK ? "Black" : "White",
                  (score_mate(exercise->solution.score) + 1) / 2, rule_names[position->rule],
                  exercise->puzzle.difficulty, MAX_LEVEL);
    diagram_write(out, &(Diagram){.position = *position});
    buffer_append_text(out, "</figure>\n");
}

/* A name in a right-to-left script must not carry its neighbours along. */
static void write_name(Buffer *out, Span name, const char *after) {
    buffer_append_text(out, "<bdi>");
    xml_append_text(out, name.length ? name : span_of("?"));
    buffer_printf(out, "</bdi>%s", after);
}

static void write_origin(Buffer *out, const Exercises *source, int ply) {
    const Buffer *facts = source->facts.texts;
    buffer_append_text(out, "<small>");
    if (facts[FACT_BLACK].length || facts[FACT_WHITE].length) {
        write_name(out, buffer_span(&facts[FACT_BLACK]), " &ndash; ");
        write_name(out, buffer_span(&facts[FACT_WHITE]), ", ");
    }
    Buffer place = {0};
    place_describe(&place, &source->place);
    write_name(out, buffer_span(&place), ", ");
    out->failed |= place.failed;
    buffer_free(&place);
    buffer_printf(out, "move %d</small>", ply);
}

static void write_themes(Buffer *out, unsigned themes) {
    const char *separator = "";
    buffer_append_text(out, "<small>");
    for (Theme theme = 0; theme < THEME_COUNT; theme++) {
        if (!(themes >> theme & 1)) continue;
        buffer_append_text(out, separator);
        for (const char *c = theme_names[theme]; *c; c++)
            buffer_append(out, *c == '_' ? " " : c, 1);
        separator = ", ";
    }
    buffer_append_text(out, "</small>");
}

/* The themes and the game would give the answer away, so they stand here. */
static void write_solution(Buffer *out, size_t number, const Exercises *source,
                           const Exercise *exercise) {
    const SearchLine *line = &exercise->solution;
    buffer_printf(out, "<figure><figcaption><b>%zu.</b>", number);
    for (int i = 0; i < line->length; i++)
        buffer_printf(out, i % 2 ? " %s" : " <b>%s</b>",
                      point_name(line->moves[i], exercise->position.size).text);
    buffer_append_text(out, "</figcaption>\n");
    diagram_write(out,
                  &(Diagram){exercise->position, .line = line->moves, .line_length = line->length});
    write_themes(out, exercise->puzzle.themes);
    write_origin(out, source, exercise->puzzle.ply);
    buffer_append_text(out, "</figure>\n");
}

void sheet_add(Sheet *sheet, Buffer *out, const Exercises *source, const Exercise *exercise) {
    if (!sheet->count++) buffer_append_text(out, beginning);
    write_task(out, sheet->count, exercise);
    write_solution(&sheet->solutions, sheet->count, source, exercise);
    out->failed |= sheet->solutions.failed;
}

void sheet_end(const Sheet *sheet, Buffer *out) {
    if (!sheet->count) {
        buffer_printf(out, "%s<p>No puzzles were found.</p>\n</html>\n", beginning);
        return;
    }
    buffer_append_text(out, "<section id=\"solutions\">\n<h1>Solutions</h1>\n");
    buffer_append(out, sheet->solutions.data, sheet->solutions.length);
    buffer_append_text(out, "</section>\n</html>\n");
}

void sheet_free(Sheet *sheet) { buffer_free(&sheet->solutions); }
