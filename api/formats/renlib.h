/* RenLib's .lib: a header, and a tree of nodes, depth first. A node is a point and its flags, and
 * then whatever those announce, all in pairs of bytes. */
#pragma once

#include "engine/board/point.h"

#define RENLIB_SIGNATURE "\xffRenLib\xff"

/* A private SGF property: the position at which RenLib opens the library. */
#define START_PROPERTY "XS"

enum {
    RENLIB_HEADER_BYTES = 20,
    RENLIB_SIZE = 15,
    RENLIB_CENTRE = 0x78,
    RENLIB_HEADLINE_END = '\b', /* a comment has one line, and then any more */
};

enum {
    RENLIB_HAS_SIBLING = 0x80,
    RENLIB_IS_LEAF = 0x40,
    RENLIB_HAS_OLD_COMMENT = 0x20,
    RENLIB_IS_MARKED = 0x10,
    RENLIB_HAS_COMMENT = 0x08,
    RENLIB_IS_START = 0x04,
    RENLIB_IS_NO_MOVE = 0x02, /* it only carries a label */
    RENLIB_HAS_MORE_FLAGS = 0x01,
    RENLIB_HAS_LABEL = 0x100,
};

/* NO_POINT if the code is off the board. */
static inline Point renlib_point(int code) {
    if (!code) return PASS;
    return code % 16 && code / 16 < RENLIB_SIZE ? point_at(code % 16 - 1, code / 16) : NO_POINT;
}

static inline int renlib_code(Point move) {
    return move <= PASS ? 0 : 16 * point_y(move) + point_x(move) + 1;
}
