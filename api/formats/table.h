/* Game files, told apart by their content. */
#pragma once

#include "api/formats/reader.h"

extern const Format psq_format, sgf_format, move_text_format;

/* `text` has no byte-order mark, and is UTF-8 or any encoding that keeps ASCII as it is. */
bool record_read(Span text, RecordReader *reader);
