/* A {comment} or (prose in brackets) in move text, which may run over lines, but not into the next
 * game. */
#pragma once

#include "api/formats/reader.h"

typedef struct {
    int line;             /* where it begins, or 0 if none is open */
    char opener;          /* { or ( */
    size_t depth;         /* of round brackets */
    bool follows_result;  /* its last word is one */
    bool is_closed_ahead; /* a look ahead has found its end */
    int doubt_line;       /* where it has what may lie outside it, or 0 */
    Buffer text;
} Note;

typedef enum { NOTE_GOES_ON, NOTE_CLOSED, NOTE_MEETS_GAME } NoteEnd;

void note_open(Note *note, char opener, int line);

/* Takes the note's share off a line that lies in the stream's window, with HEAD_BYTES after it.
 * `follows_blank` says that a blank line is above, if `line` is a whole one. */
NoteEnd note_read(Note *note, RecordReader *reader, Span *line, bool follows_blank);
