#pragma once

/* Prints pattern_weights, from a value for each shape. */
void print_weights(void);
