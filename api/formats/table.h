/* The formats of game files, told apart by their content. */
#pragma once

#include "api/formats/reader.h"

extern const Format bdt_format, contest_format, csv_format, link_format, move_text_format,
    pos_format, psq_format, renlib_format, rif_format, sav_format, sgf_format;

extern const Format json_tree_format;

/* Decodes the stream if it is text, and steps past any title. Returns NULL for a binary file of no
 * known format. */
const Format *format_of(RecordReader *reader);

/* Whether a body that begins with { is a game file after all. */
bool format_claims_brace(Span body);
