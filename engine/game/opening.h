/* The referee of the opening protocols: whose turn it is, and what that turn may be. No protocol
 * lasts long enough for a five or a forbidden point, so any empty point is a legal move. */
#pragma once

#include "engine/board/position.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The protocols are data for the referee. The players take turns, and the one to act always holds
 * the colour that is to move. */
enum { MAX_PLACED = 3, MAX_FORMS = 3, MAX_STEPS = 12 };

/* Where a stone may go. Distances are in king's moves from the first stone. */
typedef enum { ZONE_ANYWHERE, ZONE_CENTRE, ZONE_WITHIN, ZONE_BEYOND } ZoneKind;

typedef struct {
    ZoneKind kind;
    int distance;
} Zone;

enum { AS_DECLARED = -1, ANY_NUMBER = -1 };

/* One thing that a turn may be. */
typedef struct {
    bool swaps;
    bool picks;
    int places;
    Zone zones[MAX_PLACED];
    int declares; /* the most that may be declared, or ANY_NUMBER */
    int offers;   /* how many, or AS_DECLARED */
    int next;     /* the step that follows; 0 ends the protocol */
} Form;

/* A swap comes first, and then the form that it hands to the other player. */
typedef struct {
    int count;
    Form forms[MAX_FORMS];
} Step;

typedef struct {
    const char *name;
    bool is_for_renju; /* so it needs a board with a centre point */
    int least_size;
    Step steps[MAX_STEPS];
    int stones; /* the most that it places before the players choose their moves freely */
} OpeningProtocol;

typedef enum {
    PROTOCOL_PRO,
    PROTOCOL_LONG_PRO,
    PROTOCOL_SWAP,
    PROTOCOL_SWAP2,
    PROTOCOL_RIF,
    PROTOCOL_YAMAGUCHI,
    PROTOCOL_SOOSYRV_8,
    PROTOCOL_TARAGUCHI_10,
    PROTOCOL_COUNT,
} ProtocolKind;

extern const OpeningProtocol opening_protocols[PROTOCOL_COUNT];

enum { MAX_OPENING_MOVES = 6, MAX_OFFERS = MAX_CELLS / 4 };

typedef enum { FIRST_PLAYER, SECOND_PLAYER } Seat;

/* A player's turn. Zero leaves a part out. A count may be larger than its array, if it is wrong. */
typedef struct {
    bool swaps;
    Point pick;
    int place_count;
    Point places[MAX_PLACED];
    int declared;
    int offer_count;
    Point offers[MAX_OFFERS];
} Action;

typedef struct {
    const OpeningProtocol *protocol;
    const Step *step; /* NULL once the protocol is over */
    Seat to_act;      /* once it is over, the player who is to move */
    Position position;
    int move_count;
    Point moves[MAX_OPENING_MOVES];
    int declared;
    PointSet offered; /* until one is picked */
} Opening;

typedef enum {
    ACTION_LEGAL,
    ACTION_AFTER_END,
    ACTION_WRONG_FORM,
    ACTION_WRONG_NUMBER, /* was declared */
    ACTION_NOT_OFFERED,
    ACTION_OCCUPIED,
    ACTION_OUT_OF_ZONE,
    ACTION_MIRRORED, /* or offered twice */
} ActionFault;

typedef struct {
    ActionFault fault;
    Point point, twin; /* the one at fault, if any, and the one that it mirrors */
} Ruling;

bool protocol_fits_size(const OpeningProtocol *protocol, int size);

/* The protocol fits the size. */
Opening opening_start(const OpeningProtocol *protocol, int size, Rule rule);

/* Leaves the opening as it was, unless the action is legal. */
Ruling opening_act(Opening *opening, const Action *action);

Colour opening_colour_of(const Opening *opening, Seat seat);

/* NULL if the form ends the protocol. */
const Step *opening_step_after(const Opening *opening, const Form *form);

/* The empty points in a zone. Before the first stone, a zone is measured from the centre. */
PointSet opening_zone_points(const Opening *opening, Zone zone);

/* These give a form's numbers in this opening; 0 if it has no such part. */
int opening_most_declared(const Opening *opening, const Form *form);
int opening_offer_count(const Opening *opening, const Form *form);

#ifdef __cplusplus
}
#endif
