/* A line of annotated move text, cut into moves, numbers, marks and brackets. */
#pragma once

#include "api/text/buffer.h"

typedef enum {
    TOKEN_END,
    TOKEN_MOVES,  /* one name, or several run together; something else may be stuck to the last */
    TOKEN_NUMBER, /* "12.", "12)" or "12..." */
    TOKEN_SWAP,   /* PlayOK's white, black and -- */
    TOKEN_RESULT,
    TOKEN_MARK,    /* "!?" or "$5" */
    TOKEN_COMMENT, /* the { alone */
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_REMARK, /* the # or // alone */
    TOKEN_OTHER,
} TokenKind;

typedef struct {
    TokenKind kind;
    Span text;
    int number;    /* a move number's value, or how many names there are */
    bool is_reply; /* a move number has an ellipsis, which stands for Black's move */
} MoveToken;

MoveToken move_token_take(Span *rest);

/* Takes a name or a pass off a token's text. A pass has PASS_COLUMN as its x. */
enum { PASS_COLUMN = -1 };
bool move_token_take_move(Span *text, int size, int *x, int *y);

/* Whether it has names and nothing else. */
bool move_token_is_plain(MoveToken token);

/* Whether the token is a game's first move number. */
bool move_token_restarts(MoveToken token);

/* Whether the text after a ( is a variation, and not prose, as far as the next bracket. */
bool move_tokens_begin_variation(Span rest);

/* Takes "black", "white", "draw", "unknown" or a result off a line whose moves follow it. */
bool move_tokens_take_winner(Span *line, Span *winner);

/* Takes [Name "value"] off `rest`. */
bool move_tokens_take_tag(Span *rest, Span *name, Span *value);
bool move_tokens_begin_with_tag(Span line);
