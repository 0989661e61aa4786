/* The words of a move-text file, and which of them are moves. */
#pragma once

#include "api/text/buffer.h"

/* Takes a word off `rest`, and the separators around it. A { ends a word, and begins the next. */
Span move_word_take(Span *rest);

/* How many names the word consists of; 0 if it is more than names. */
int move_word_names(Span word);

bool move_word_is_result(Span word);

/* A move number, or one of PlayOK's marks of a swap. */
bool move_word_is_filler(Span word);

/* Whether the rest of the line is a remark. */
bool move_word_is_remark(Span word);

/* How many names a line has before any comment or variation; 0 if some of that is prose. */
int move_words_in_line(Span line);

/* Two names in a row, or one short word that mixes letters and digits as a mistyped move would. */
bool move_words_resemble(Span line);
