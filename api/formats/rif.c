/* RenjuNet's XML database, or games pasted from it. Its tables of players, tournaments and rules
 * come before the games, and are all that is kept from one game to the next. */
#include <expat.h>
#include <jansson.h>
#include <stdlib.h>

#include "api/formats/details.h"
#include "api/memory/budget.h"
#include "api/request/move_text.h"
#include "api/text/text.h"

enum {
    SIZE = 15,
    MAX_DEPTH_OF_XML = 16,
    MAX_TOKEN_BYTES = 1 << 20,
    MAX_DECLARED_ATTRIBUTES = 100,
    MAX_DEFAULT_BYTES = 100,
    MOST_BYTES_BEFORE_A_RESET = 256,
    PIECE_BYTES = 1 << 16,
    LOOKAHEAD = 8,
    BYTES_OF_A_ROW = 256
};

typedef struct {
    RecordReader *reader;
    XML_Parser parser;
    json_t *tables;  /* by keys such as "player 12" */
    size_t claimed;  /* for the tables */
    bool is_wrapped; /* in an element of our own, so that pasted games need no root */
    bool is_over, has_game, is_suspended, is_in_cdata;
    int depth, game_depth; /* the second is 0 outside a game */
    size_t quiet_bytes;    /* fed since the last element */
    int declared_attributes;
    Buffer unparsed;        /* the start of a token, which expat scans again with each piece */
    XML_Index parsed_bytes; /* before that */
    Buffer text;
} Rif;

static bool begins_element(Span text, const char *name) {
    if (span_at(text, 0) != '<' || !text_starts_with(span_from(text, 1), name)) return false;
    char next = span_at(text, 1 + strlen(name));
    return next == '>' || next == '/' || (next && next <= ' ');
}

static const char *attribute(const XML_Char **attributes, const char *name) {
    for (; *attributes; attributes += 2)
        if (text_is(span_of(attributes[0]), name)) return attributes[1];
    return "";
}

static json_t *make_key(const char *table, const char *id) {
    return json_sprintf("%s %s", table, id);
}

static void remember(Rif *rif, const char *table, const XML_Char **attributes, const char *field) {
    const char *id = attribute(attributes, "id"), *value = attribute(attributes, field);
    const char *surname = strcmp(table, "player") == 0 ? attribute(attributes, "surname") : "";
    size_t cost = BYTES_OF_A_ROW + 2 * strlen(id) + strlen(value) + strlen(surname);
    if (!memory_claim(cost, NEED_LARGE_SEARCH)) {
        rif->is_over = true;
        return;
    }
    rif->claimed += cost;
    Buffer joined = {0};
    buffer_printf(&joined, "%s %s", value, surname);
    /* Every game may recall it, so it is cut to what still gets a game's warning of the cut. */
    Span text = text_trim(buffer_span(&joined));
    if (text.length > MAX_FACT_BYTES) text.length = MAX_FACT_BYTES + 1;
    json_t *key = make_key(table, id);
    if (key)
        json_object_set_new(rif->tables, json_string_value(key),
                            json_stringn_nocheck(text.data, text.length));
    json_decref(key);
    buffer_free(&joined);
}

static Span recall(const Rif *rif, const char *table, const char *id) {
    json_t *key = make_key(table, id);
    const char *text = json_string_value(json_object_get(rif->tables, json_string_value(key)));
    json_decref(key);
    return span_of(text ? text : "");
}

static void read_rule(const Rif *rif, const char *id) {
    Record *record = rif->reader->record;
    Span category = recall(rif, "category", id), name = recall(rif, "rule", id);
    if (name.length) record_read_rule(rif->reader, name);
    if (text_is(category, "1") || text_is(category, "2")) {
        record->rule = text_is(category, "1") ? RULE_RENJU : RULE_STANDARD;
        record->rule_hint = text_is(category, "2") ? "its category, gomoku" : NULL;
        record->foreign_rule[0] = '\0';
    } else if (!name.length) {
        record->rule = RULE_RENJU;
        record->rule_hint = "its being RenjuNet's";
    }
}

static void add_text(const Rif *rif, const char *property, Span text) {
    if (text.length) record_add_text(rif->reader, TREE_ROOT, property, text);
}

/* The name that a tournament's city or country has in its own table. */
static Span recall_place(const Rif *rif, const char *table, const char *link,
                         const char *tournament) {
    Span id = recall(rif, link, tournament);
    return id.length ? recall(rif, table, id.data) : id;
}

static void read_details(const Rif *rif, const XML_Char **attributes) {
    static const char *const others[][2] = {{"alt", "other fifth moves"},
                                            {"swap", "swap"},
                                            {"btime", "Black's time"},
                                            {"wtime", "White's time"}};
    const char *tournament = attribute(attributes, "tournament");
    Span city = recall_place(rif, "city", "event's city", tournament),
         country = recall_place(rif, "country", "event's country", tournament);
    Buffer place = {0};
    buffer_append(&place, city.data, city.length);
    if (city.length && country.length) buffer_append_text(&place, ", ");
    buffer_append(&place, country.data, country.length);
    add_text(rif, "PC", buffer_span(&place));
    buffer_free(&place);
    add_text(rif, "GN", span_of(attribute(attributes, "id")));
    add_text(rif, "RO", span_of(attribute(attributes, "round")));
    add_text(rif, "ON", recall(rif, "opening", attribute(attributes, "opening")));
    details_add(rif->reader, "rule", recall(rif, "rule", attribute(attributes, "rule")));
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        details_add(rif->reader, others[i][1], span_of(attribute(attributes, others[i][0])));
}

static void begin_game(Rif *rif, const XML_Char **attributes) {
    RecordReader *reader = rif->reader;
    rif->game_depth = rif->depth;
    reader->record->line = reader->stream.line;
    record_set_size(reader, SIZE, SIZE, 0);
    if (reader->is_passing_over) return;
    read_rule(rif, attribute(attributes, "rule"));
    const char *tournament = attribute(attributes, "tournament");
    record_set_fact(reader, FACT_BLACK, recall(rif, "player", attribute(attributes, "black")));
    record_set_fact(reader, FACT_WHITE, recall(rif, "player", attribute(attributes, "white")));
    record_set_fact(reader, FACT_EVENT, recall(rif, "event", tournament));
    record_set_fact(reader, FACT_DATE, recall(rif, "date", tournament));
    const char *result = result_of_score(span_of(attribute(attributes, "bresult")));
    if (result) record_set_fact(reader, FACT_RESULT, span_of(result));
    read_details(rif, attributes);
}

static void give_up(Rif *rif, const char *why) {
    record_fail(rif->reader, record_line(rif->reader), "%s, which no RenjuNet file does", why);
    rif->is_over = true;
    XML_StopParser(rif->parser, XML_FALSE);
}

static void on_start(void *context, const XML_Char *name, const XML_Char **attributes) {
    Rif *rif = context;
    Span element = span_of(name);
    rif->quiet_bytes = rif->text.length = 0;
    if (++rif->depth > MAX_DEPTH_OF_XML) {
        give_up(rif, "The XML nests more than 16 deep");
    } else if (text_is(element, "game")) {
        begin_game(rif, attributes);
    } else if (text_is(element, "player")) {
        remember(rif, "player", attributes, "name");
    } else if (text_is(element, "tournament")) {
        remember(rif, "event", attributes, "name");
        remember(rif, "date", attributes, "start");
        remember(rif, "event's city", attributes, "city");
        remember(rif, "event's country", attributes, "country");
    } else if (text_is(element, "city")) {
        remember(rif, "city", attributes, "name");
    } else if (text_is(element, "country")) {
        remember(rif, "country", attributes, "name");
    } else if (text_is(element, "opening")) {
        remember(rif, "opening", attributes, "name");
    } else if (text_is(element, "rule")) {
        remember(rif, "rule", attributes, "name");
        remember(rif, "category", attributes, "category");
    }
}

static void on_text(void *context, const XML_Char *text, int length) {
    Rif *rif = context;
    if (rif->game_depth) buffer_append(&rif->text, text, (size_t)length);
}

static void on_end(void *context, const XML_Char *name) {
    Rif *rif = context;
    RecordReader *reader = rif->reader;
    if (rif->game_depth && text_is(span_of(name), "move"))
        move_text_read(buffer_span(&rif->text), &reader->record->game,
                       record_origin(reader, record_line(reader)));
    if (rif->game_depth && text_is(span_of(name), "info"))
        record_add_comment(reader, TREE_ROOT, buffer_span(&rif->text));
    if (rif->depth-- != rif->game_depth) return;
    rif->game_depth = 0;
    rif->has_game = true;
    XML_StopParser(rif->parser, XML_TRUE);
}

static void on_cdata_start(void *context) { ((Rif *)context)->is_in_cdata = true; }
static void on_cdata_end(void *context) { ((Rif *)context)->is_in_cdata = false; }

/* With no entities there is nothing to expand, and nothing to fetch. */
static void on_entity(void *context, const XML_Char *name, int is_parameter, const XML_Char *value,
                      int length, const XML_Char *base, const XML_Char *system_id,
                      const XML_Char *public_id, const XML_Char *notation) {
    (void)name, (void)is_parameter, (void)value, (void)length, (void)base, (void)system_id,
        (void)public_id, (void)notation;
    give_up(context, "The XML declares an entity");
}

/* Each declaration costs time again at every element. */
static void on_attribute_declaration(void *context, const XML_Char *element, const XML_Char *name,
                                     const XML_Char *type, const XML_Char *default_value,
                                     int is_required) {
    (void)element, (void)name, (void)type, (void)is_required;
    Rif *rif = context;
    if (++rif->declared_attributes > MAX_DECLARED_ATTRIBUTES)
        give_up(rif, "The XML declares more than 100 attributes");
    else if (default_value && strlen(default_value) > MAX_DEFAULT_BYTES)
        give_up(rif, "The XML declares a default of more than 100 bytes");
}

static enum XML_Status parse(Rif *rif, Span piece) {
    buffer_append(&rif->unparsed, piece.data, piece.length);
    rif->is_over |= rif->unparsed.failed;
    return XML_Parse(rif->parser, piece.data, (int)piece.length, !piece.length);
}

static void forget_parsed_bytes(Rif *rif) {
    XML_Index parsed = XML_GetCurrentByteIndex(rif->parser);
    if (parsed <= rif->parsed_bytes || rif->unparsed.failed) return;
    buffer_drop_front(&rif->unparsed, (size_t)(parsed - rif->parsed_bytes));
    rif->parsed_bytes = parsed;
}

static void *allocate(size_t bytes) { return memory_resize(NULL, bytes); }

/* A reset keeps a parser's tables at their largest, and wipes them again for every broken game. */
static XML_Parser renewed(XML_Parser parser) {
    static const XML_Memory_Handling_Suite within_budget = {allocate, memory_resize, memory_free};
    XML_Index used = parser ? XML_GetCurrentByteIndex(parser) : -1;
    if (used >= 0 && used < MOST_BYTES_BEFORE_A_RESET && XML_ParserReset(parser, "UTF-8"))
        return parser;
    XML_ParserFree(parser);
    return XML_ParserCreate_MM("UTF-8", &within_budget, NULL);
}

static void restart(Rif *rif) {
    rif->parser = renewed(rif->parser);
    rif->is_over |= !rif->parser;
    if (!rif->parser) return;
    XML_SetUserData(rif->parser, rif);
    XML_SetElementHandler(rif->parser, on_start, on_end);
    XML_SetCharacterDataHandler(rif->parser, on_text);
    XML_SetEntityDeclHandler(rif->parser, on_entity);
    XML_SetAttlistDeclHandler(rif->parser, on_attribute_declaration);
    XML_SetCdataSectionHandler(rif->parser, on_cdata_start, on_cdata_end);
    rif->is_in_cdata = false;
    rif->depth = rif->game_depth = 0;
    rif->quiet_bytes = rif->unparsed.length = 0;
    rif->parsed_bytes = 0;
    rif->is_wrapped = begins_element(stream_ahead(&rif->reader->stream, LOOKAHEAD), "game");
    if (rif->is_wrapped && parse(rif, span_of("<games>"))) forget_parsed_bytes(rif);
}

/* A piece stops before the next game, so that reading can go on from there after a fault. The first
 * `least` bytes are known to hold none. */
static Span peek_piece(Stream *stream, size_t least, size_t most) {
    Span rest = stream_ahead(stream, most + LOOKAHEAD);
    size_t length = rest.length ? least : 0;
    while (length < rest.length && length < most &&
           !(rest.data[length] == '<' && begins_element(span_from(rest, length), "game")))
        length++;
    return (Span){rest.data, length};
}

/* What ends a comment, an instruction or a DOCTYPE's string, any of which may hold "<game". */
static const char *closer_of(Span token) {
    return text_starts_with(token, "<!--") ? "--"
           : text_starts_with(token, "<?") ? "?>"
           : span_at(token, 0) == '"'      ? "\""
           : span_at(token, 0) == '\''     ? "'"
                                           : NULL;
}

/* Pieces grow with an unfinished token, so that its scans add up to a multiple of its length. */
static Span next_piece(const Rif *rif) {
    Stream *stream = &rif->reader->stream;
    Span token = buffer_span(&rif->unparsed);
    size_t most = token.length > PIECE_BYTES ? token.length : PIECE_BYTES;
    if (most > MAX_TOKEN_BYTES - token.length) most = MAX_TOKEN_BYTES - token.length;
    Span rest = stream_ahead(stream, most + LOOKAHEAD);
    const char *closer = begins_element(rest, "game") ? closer_of(token) : NULL;
    if (!closer) return peek_piece(stream, 1, most);
    if (rest.length > most) rest.length = most;
    const char *end = memmem(rest.data, rest.length, closer, strlen(closer));
    return peek_piece(stream, end ? (size_t)(end - rest.data) : rest.length, most);
}

/* The length up to the `closer` of the text that we are in, or 0 if it seems to have none: the next
 * one after another `opener` is that one's. */
static size_t length_to_close(Stream *stream, const char *opener, const char *closer) {
    for (size_t at = 0; at < MAX_TOKEN_BYTES / 2 && stream_peek(stream, at) != STREAM_END; at++) {
        Span rest = span_from(stream_ahead(stream, at + strlen(opener)), at);
        if (text_starts_with(rest, closer)) return at + strlen(closer);
        if (text_starts_with(rest, opener)) break;
    }
    return 0;
}

/* At "<game" within a game or CDATA: how much is mere text, or 0 if a game does begin here. */
static size_t quoted_length(const Rif *rif) {
    Stream *stream = &rif->reader->stream;
    if (rif->is_in_cdata) return length_to_close(stream, "<![CDATA[", "]]>");
    Span token = buffer_span(&rif->unparsed);
    bool is_in_comment = text_starts_with(token, "<!--") && token.length < MAX_TOKEN_BYTES / 2;
    return is_in_comment ? length_to_close(stream, "<!--", "-->") : 0;
}

static void recover(Rif *rif, int line) {
    Stream *stream = &rif->reader->stream;
    enum XML_Error error = XML_GetErrorCode(rif->parser);
    /* Text after the end is no fault, and pasted games have no end of their own. */
    bool is_outside =
        !rif->game_depth && (rif->is_wrapped || error == XML_ERROR_JUNK_AFTER_DOC_ELEMENT ||
                             (!rif->depth && rif->reader->record->number > 1));
    bool is_at_end = stream_peek(stream, 0) == STREAM_END;
    if (!is_outside)
        record_fail(rif->reader, line, "The XML from here on has a fault: %s%s",
                    XML_ErrorString(error), is_at_end ? "; the file may be cut short" : "");
    while (stream_peek(stream, 0) != STREAM_END &&
           !begins_element(stream_ahead(stream, LOOKAHEAD), "game"))
        stream_skip(stream, peek_piece(stream, 1, PIECE_BYTES).length);
    rif->is_over |= stream_peek(stream, 0) == STREAM_END;
    restart(rif);
}

static void feed(Rif *rif) {
    RecordReader *reader = rif->reader;
    int line = record_line(reader);
    enum XML_Status status = XML_STATUS_OK;
    if (rif->is_suspended) {
        status = XML_ResumeParser(rif->parser);
    } else {
        bool is_inside = (rif->game_depth || rif->is_in_cdata) &&
                         begins_element(stream_ahead(&reader->stream, LOOKAHEAD), "game");
        size_t quoted = is_inside ? quoted_length(rif) : 0;
        if (is_inside && !quoted) {
            record_fail(reader, line, "%s",
                        rif->is_in_cdata ? "A CDATA section is never closed"
                                         : "A game begins before the last one's end");
            restart(rif);
            return;
        }
        Span piece =
            quoted ? (Span){stream_ahead(&reader->stream, quoted).data, quoted} : next_piece(rif);
        rif->quiet_bytes += piece.length;
        status = parse(rif, piece);
        /* A game's own tag is broken, so it never began. */
        if (status == XML_STATUS_ERROR && !rif->has_game && !quoted &&
            begins_element(piece, "game"))
            rif->game_depth = 1;
        rif->is_over |= !piece.length && status == XML_STATUS_OK;
        stream_skip(&reader->stream, piece.length);
    }
    rif->is_suspended = status == XML_STATUS_SUSPENDED;
    if (status == XML_STATUS_OK) forget_parsed_bytes(rif);
    if (status == XML_STATUS_OK && rif->unparsed.length >= MAX_TOKEN_BYTES)
        rif->is_over =
            !record_refuse_length(reader, "One XML tag, comment or declaration", MAX_TOKEN_BYTES);
    if (rif->quiet_bytes > MAX_FILE_BYTES)
        rif->is_over = !record_refuse_length(reader, "One XML element", MAX_FILE_BYTES);
    if (status == XML_STATUS_ERROR && !rif->is_over) recover(rif, line);
}

static Charset declared_charset(Span head) {
    const char *end = text_starts_with(head, "<?xml") ? memchr(head.data, '>', head.length) : NULL;
    const char *key = end ? memmem(head.data, (size_t)(end - head.data), "encoding", 8) : NULL;
    if (!key) return (Charset){0};
    key += strcspn(key, "\"'>");
    return key < end ? charset_named((Span){key + 1, strcspn(key + 1, "\"'>")}) : (Charset){0};
}

static void free_rif(void *state) {
    Rif *rif = state;
    XML_ParserFree(rif->parser);
    json_decref(rif->tables);
    memory_release(rif->claimed);
    buffer_free(&rif->unparsed);
    buffer_free(&rif->text);
    free(rif);
}

static Rif *open_rif(RecordReader *reader) {
    Stream *stream = &reader->stream;
    Rif *rif = calloc(1, sizeof *rif);
    if (!rif) return NULL;
    *rif = (Rif){reader, .tables = json_object()};
    if (!rif->tables) {
        free_rif(rif);
        return NULL;
    }
    Span head = stream_ahead(stream, PIECE_BYTES);
    Charset charset = declared_charset(head);
    if (text_starts_with(head, "<?xml") && memchr(head.data, '>', head.length))
        stream_skip(stream, strcspn(head.data, ">") + 1);
    if (!stream_decode_as_it_says(stream, charset, reader->terms.assumed_charset))
        rif->is_over = !record_refuse_charset(reader, charset);
    reader->is_decoded = stream->decoder.converter != NULL;
    stream_skip_spaces(stream);
    restart(rif);
    return rif;
}

static bool read_rif(RecordReader *reader) {
    if (!reader->state && !(reader->state = open_rif(reader))) return false;
    Rif *rif = reader->state;
    rif->reader = reader;
    rif->has_game = false;
    const Problem *problem = &reader->record->problem;
    while (!rif->is_over && !rif->has_game && (!problem->kind || rif->game_depth)) feed(rif);
    return rif->has_game || problem->kind;
}

static const char *recognise(Span line, Span rest) {
    rest = span_from(rest, line.length - text_skip_spaces(line).length);
    bool is_xml = text_starts_with(rest, "<?xml") || text_starts_with(rest, "<!DOCTYPE database") ||
                  begins_element(rest, "database") || begins_element(rest, "games") ||
                  begins_element(rest, "game");
    return is_xml ? rest.data : NULL;
}

const Format rif_format = {SIGN_TEXT, recognise, read_rif, free_rif, .declares_charset = true};
