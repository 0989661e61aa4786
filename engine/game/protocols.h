/* Opening protocols, as data for the referee in opening.h. The players take turns, and the one to
 * act always holds the colour that is to move. */
#pragma once

#include <stdbool.h>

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
