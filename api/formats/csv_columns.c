#include "api/formats/csv_columns.h"

#include "api/formats/csv_cells.h"
#include "api/text/text.h"

enum { MAX_NAME_BYTES = 24 };

/* Each name has a space on both sides. Of two columns, the one that is listed earlier wins: beside
 * "black_name", "black" is an id. */
static const char *const spellings[COLUMN_KINDS] = {
    [FACT_BLACK] = (" blackname blackplayername nameblack blackplayer playerblack black pb "
                    "\u9ed1\u65b9 \u9ed2\u756a "),
    [FACT_WHITE] = (" whitename whiteplayername namewhite whiteplayer playerwhite white pw "
                    "\u767d\u65b9 \u767d\u756a "),
    [FACT_RESULT] = " result gameresult outcome re \u7ed3\u679c \u7d50\u679c ",
    [FACT_DATE] = " date gamedate dateplayed playedat datetime dt \u65e5\u671f \u65e5\u4ed8 ",
    [FACT_EVENT] = " eventname tournamentname event tournament competition ev ",
    [COLUMN_MOVES] = " moves ",
    [COLUMN_RECORD] =
        (" movelist moveslist movetext movesequence movehistory gamemoves move record "
         "sequence notation kifu \u68cb\u8c31 \u68cb\u8b5c "),
    [COLUMN_LETTERS] = " gamerecord ",
    [COLUMN_SIZE] = " boardsize size sz ",
    [COLUMN_RULE] = " rulename rule rules ruleset openingrule ruleid ru ",
    [COLUMN_WINNER] = " winner winnercolor winnercolour winningside won ",
    [COLUMN_BLACKS_SCORE] = " bresult blackresult ",
    [COLUMN_COMMENT] = " comment comments notes note remarks remark info ",
    [COLUMN_ID] = " gameid id gamenumber gameno game index no # ",
    [COLUMN_ROUND] = " round ro ",
    [COLUMN_PLACE] = " place site location venue city pc ",
    [COLUMN_BLACK_RANK] = " blackrank blackplayerrank rankblack br ",
    [COLUMN_WHITE_RANK] = " whiterank whiteplayerrank rankwhite wr ",
    [COLUMN_SWAP] = " swap ",
};

typedef struct {
    char text[MAX_NAME_BYTES + 3];
} Key;

/* The name as `spellings` has it: "Black Player" and black_player are the same. */
static Key key_of(Span name) {
    Key key = {" "};
    size_t length = 1;
    for (size_t i = 0; i < name.length; i++) {
        char c = name.data[i];
        if (c && strchr(" _-.#", c) && name.length > 1) continue;
        if (length > MAX_NAME_BYTES || (uint8_t)c <= ' ') return (Key){""};
        key.text[length++] = to_lower(c);
    }
    key.text[length] = ' ';
    return length > 1 ? key : (Key){""};
}

Columns csv_columns_of(Span header, char separator) {
    Columns columns = {separator, .count = csv_count_cells(header, separator)};
    const char *best[COLUMN_KINDS] = {0};
    for (int kind = 0; kind < COLUMN_KINDS; kind++) columns.place_of[kind] = ABSENT;
    for (int place = 0; header.length; place++) {
        Key key = key_of(csv_take_cell(&header, separator));
        for (int kind = 0; key.text[0] && kind < COLUMN_KINDS; kind++) {
            const char *found = strstr(spellings[kind], key.text);
            if (!found || (best[kind] && best[kind] <= found)) continue;
            columns.known += !best[kind];
            best[kind] = found;
            columns.place_of[kind] = place;
        }
    }
    return columns;
}

bool csv_has_moves_column(const Columns *columns) {
    return columns->place_of[COLUMN_MOVES] != ABSENT ||
           columns->place_of[COLUMN_RECORD] != ABSENT ||
           columns->place_of[COLUMN_LETTERS] != ABSENT;
}

Columns csv_likeliest_columns(Span header) {
    Columns best = csv_columns_of(header, ',');
    for (const char *separator = &CSV_SEPARATORS[1]; *separator; separator++) {
        if (!memchr(header.data, *separator, header.length)) continue;
        Columns columns = csv_columns_of(header, *separator);
        if (csv_has_moves_column(&columns) &&
            (!csv_has_moves_column(&best) || columns.known > best.known))
            best = columns;
    }
    return best;
}
