/* Who is calling, and what each may still use. A client is a name in the token file, or else all
 * the callers from one address.
 *
 * Locks: `mutex` guards both lists, the grants, and each client's fields from `limits` on. Nothing
 * is locked under it. A named client lasts as long as the server, so that its metrics do. */
#pragma once

#include "server/cores.h"
#include "server/http/client_id.h"
#include "server/http/token_file.h"
#include "server/loans.h"

typedef struct Clients Clients;

struct Client {
    Clients *all;
    char name[MAX_NAME_BYTES + 1]; /* empty if it goes by its address */
    ClientId id;
    Account account;
    Debt debt;
    atomic_ulong requests, refusals;
    atomic_int batches;         /* that are running */
    atomic_size_t upload_bytes; /* held in its bodies */
    atomic_bool is_revoked;
    atomic_bool is_spent; /* it had overdrawn all that it may, when last charged */

    ClientLimits limits;
    int searches, users;
    atomic_int slots, background_slots; /* only slots.c changes these */
    double cpu_ms;
    double credit_ms, credited_at; /* a token bucket of processor time */
    Client *next;
};

struct Clients {
    pthread_mutex_t mutex;
    Cores *cores;
    Grants grants;
    Client *named, *unnamed;
};

void clients_init(Clients *clients, Cores *cores);
void clients_destroy(Clients *clients);

/* As grants_load(). After a failure, the tokens are as they were. */
bool clients_load(Clients *clients, const char *path, Problem *problem);

/* `authorization` is the header's value, or NULL. `*client` is set if the token has a name. The
 * time taken does not depend on how much of a token is right. */
bool clients_authorize(Clients *clients, const char *authorization, Client **client);

/* NULL when memory is short. */
Client *clients_at_address(Clients *clients, const struct sockaddr *address);
void client_release(Client *client);

/* Always returns false. */
bool client_refuse_as_revoked(Problem *problem);

/* Counts one more search, unless the client is at one of its limits. */
bool client_begin_search(Client *client, bool is_new, Problem *problem);
void client_end_search(Client *client);

/* Whether it is within its limits with the searches that it has. */
bool client_may_go_on(Client *client);
void client_charge(Client *client, double cpu_ms);

/* What its processor time allows. Each allows those before it. */
typedef enum { CREDIT_NONE, CREDIT_TO_FINISH_A_SEARCH, CREDIT_TO_CONTINUE_WORK } Credit;

Credit client_credit(Client *client);

/* Writes nothing unless `authorization` has an operator's token. */
void clients_write_metrics(Clients *clients, const char *authorization, Buffer *out);
