/* What the fuzzers run. Each aborts if a reader breaks its promises. */
#pragma once

#include "api/text/buffer.h"

void fuzz_request(Span input);
void fuzz_batch(Span input);
void fuzz_move_text(Span input);
void fuzz_psq(Span input);
void fuzz_sgf(Span input);
void fuzz_json_tree(Span input);
void fuzz_renlib(Span input);
void fuzz_pos(Span input);
void fuzz_rif(Span input);
void fuzz_sav(Span input);
void fuzz_bdt(Span input);
void fuzz_contest(Span input);
void fuzz_link(Span input);
void fuzz_csv(Span input);
void fuzz_gomocup(Span input);
