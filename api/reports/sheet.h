/* Puzzles as one HTML document to print, with their solutions at the end. */
#pragma once

#include "api/reports/exercises.h"

/* It starts zeroed. */
typedef struct {
    size_t count;
    Buffer solutions;
} Sheet;

/* Both append to the document, and begin it if need be. */
void sheet_add(Sheet *sheet, Buffer *out, const Exercises *source, const Exercise *exercise);
void sheet_end(const Sheet *sheet, Buffer *out);

void sheet_free(Sheet *sheet);
