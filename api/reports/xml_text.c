#include "api/reports/xml_text.h"

#include "api/text/text.h"

/* NULL if the character stands for itself. */
static const char *substitute_for(Span character) {
    switch (character.data[0]) {
    case '&': return "&amp;";
    case '<': return "&lt;";
    case '>': return "&gt;";
    case '"': return "&quot;";
    case '\'': return "&#39;";
    case '\t':
    case '\n':
    case '\r': return " ";
    default: break;
    }
    bool is_no_character = span_equals(character, span_of("\xef\xbf\xbe")) ||
                           span_equals(character, span_of("\xef\xbf\xbf"));
    return is_no_character || text_has_controls(character) ? REPLACEMENT_CHARACTER : NULL;
}

void xml_append_text(Buffer *out, Span text) {
    for (size_t length; text.length; text = span_from(text, length ? length : 1)) {
        length = text_character_length(text);
        Span character = {text.data, length};
        const char *substitute = length ? substitute_for(character) : REPLACEMENT_CHARACTER;
        if (substitute) buffer_append_text(out, substitute);
        else if (text_control(character) != NO_CONTROL)
            buffer_printf(out, "&lt;U+%04X&gt;", (unsigned)text_control(character));
        else buffer_append(out, character.data, length);
    }
}
