/* Writes results so that a stop or a full disk leaves only whole ones, and hears the signals that
 * ask for a stop. One thread writes at a time. */
#pragma once

#include "api/text/buffer.h"

void output_listen_for_signals(void);

/* The signal that asked for a stop, or 0. */
int output_stop_signal(void);

typedef struct {
    bool is_whole;
    int error;        /* an errno; 0 if it was a stop that ended the writing */
    size_t left_over; /* bytes of an unfinished text that could not be taken back */
} Written;

Written output_write(int descriptor, Span text);

/* With its direction controls spelt out. */
Written output_write_shown(int descriptor, Span text);

/* To standard output. SGF and CSV keep the user's text, unless they go straight to a terminal. */
Written output_print(Span text, bool is_on_terminal);

/* Whether standard output is a file whose last line is unfinished, and then by how many bytes. */
size_t output_unfinished_bytes(void);
