/* A position as a picture. */
#pragma once

#include "api/text/buffer.h"
#include "engine/board/position.h"

/* They differ in shape, so that they need no colour. */
typedef enum {
    MARK_CROSS,    /* on a point, or at a corner of what is on it */
    MARK_RING,     /* around a point, whose stone or heat stays in view */
    MARK_SQUARE,   /* placed as a cross is */
    MARK_TRIANGLE, /* on an empty point, or on a stone that has no number */
    MARK_KINDS,
} MarkKind;

typedef struct {
    PointSet points;
    const char *meaning; /* for the legend; may be NULL */
} Marks;

#define SHADE_GREY (-1.0)

typedef struct {
    double shade;        /* from 0, the palest, to 1; or SHADE_GREY, outside the scale */
    char range[24];      /* such as "100+" */
    const char *meaning; /* such as "an open three" */
} HeatBand;

typedef struct {
    const HeatBand *band; /* one of the map's; NULL leaves the point bare */
    char text[8];         /* at most five characters */
} HeatCell;

enum { MAX_HEAT_BANDS = 10 };

typedef struct {
    const char *title;
    HeatBand bands[MAX_HEAT_BANDS]; /* the legend lists those that are on the board, in order */
    int band_count;
    HeatCell cells[POINT_COUNT];
} HeatMap;

/* All but the position may be left zeroed. Texts are plain, and may hold any bytes. */
typedef struct {
    Position position;
    /* The moves that led to it, which number their stones from 1. A PASS takes a number too. */
    const Point *moves;
    int move_count;
    /* Further moves, from the side to move, whose numbers go on from there. It may hold passes. */
    const Point *line;
    int line_length;
    const char *line_meaning; /* for the legend; may be NULL */
    /* The stones of a winning row, from one end to the other. */
    const Point *five;
    int five_length;
    Marks marks[MARK_KINDS];
    const HeatMap *heat;
    Span players[2]; /* above the board */
    Span caption;    /* below it */
} Diagram;

/* Appends one <svg> element. It has no ids, classes, style sheet, script or links, so it can be a
 * file by itself or stand many times in one page, where CSS may set its width. */
void diagram_write(Buffer *out, const Diagram *diagram);
