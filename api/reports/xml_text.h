/* Any bytes as the text of an XML or HTML document. */
#pragma once

#include "api/text/buffer.h"

/* Appends `text` as one line that is safe in an element or a quoted attribute. What XML cannot hold
 * becomes U+FFFD, and direction controls are spelt out, as in <U+202E>. */
void xml_append_text(Buffer *out, Span text);
