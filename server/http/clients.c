#include "server/http/clients.h"

#include <math.h>
#include <stdlib.h>

#include "api/text/text.h"
#include "engine/clock/stopwatch.h"
#include "server/metrics.h"

#define MINUTE_MS 60000.0
/* These two are in minutes' worth of the quota. With the first, a search that was let in on the
 * last of the credit still gets an ordinary move's time. */
#define MOST_OVERDRAFT 0.5
/* With this lead, paused work gets the next time that comes free, and so it ends. */
#define LEAD_OF_PAUSED_WORK (1.0 / 60)

void clients_init(Clients *clients, Cores *cores) {
    *clients = (Clients){.cores = cores};
    pthread_mutex_init(&clients->mutex, NULL);
}

void clients_destroy(Clients *clients) {
    for (Client *client; (client = clients->named); free(client)) clients->named = client->next;
    grants_free(&clients->grants);
    pthread_mutex_destroy(&clients->mutex);
}

/* `end` is the end of one of the lists. */
static Client *add_client(Clients *clients, Client **end, ClientId id) {
    Client *client = *end = calloc(1, sizeof *client);
    if (!client) return NULL;
    client->all = clients;
    client->id = id;
    account_init(&client->account, clients->cores);
    return client;
}

static Client *client_named(Clients *clients, const char *name) {
    Client **link = &clients->named;
    uint32_t number = 0;
    for (; *link && strcmp((*link)->name, name) != 0; link = &(*link)->next) number++;
    if (!*link && add_client(clients, link, client_id_of_name(number)))
        memcpy((*link)->name, name, strlen(name));
    return *link;
}

static void refill(Client *client) {
    double now = now_ms(), allowance = client->limits.cpu_ms_per_minute;
    client->credit_ms =
        fmin(client->credit_ms + (now - client->credited_at) / MINUTE_MS * allowance, allowance);
    client->credited_at = now;
}

/* What a client has used stays used, so a reload is no way round a limit. */
static void apply_grants(Client *client, const Grants *grants) {
    const Grant *grant = grants->grants, *end = grant + grants->count;
    while (grant < end && grant->client != client) grant++;
    client->is_revoked = grant == end;
    if (grant == end) return;
    refill(client);
    client->credit_ms += grant->limits.cpu_ms_per_minute - client->limits.cpu_ms_per_minute;
    client->limits = grant->limits;
    if (client->limits.cpu_ms_per_minute == 0) client->credit_ms = 0;
}

/* A file of named clients that is cut down to one word has the form of a lone token. */
static bool is_leftover(const Clients *clients, const Grants *grants) {
    if (grants->count != 1 || grants->grants->name[0]) return false;
    Span word = grants->grants->token;
    for (const Client *client = clients->named; client; client = client->next)
        if (word.data[0] == '#' ||
            (word.length == strlen(client->name) && !memcmp(word.data, client->name, word.length)))
            return true;
    return false;
}

bool clients_load(Clients *clients, const char *path, Problem *problem) {
    Grants grants = {0};
    grants_load(&grants, path, problem);
    pthread_mutex_lock(&clients->mutex);
    if (is_leftover(clients, &grants))
        problem_set(problem, PROBLEM_UNREADABLE_VALUE, NULL,
                    "%s has only a client's name or a comment, and no token", path);
    for (Grant *grant = grants.grants; !problem->kind && grant < grants.grants + grants.count;
         grant++)
        if (grant->name[0] && !(grant->client = client_named(clients, grant->name)))
            problem_out_of_memory(problem);
    if (!problem->kind) {
        for (Client *client = clients->named; client; client = client->next)
            apply_grants(client, &grants);
        Grants old = clients->grants;
        clients->grants = grants;
        grants = old;
    }
    pthread_mutex_unlock(&clients->mutex);
    grants_free(&grants);
    return !problem->kind;
}

static bool is_same_token(Span offered, Span token) {
    volatile size_t difference = offered.length ^ token.length;
    for (size_t i = 0; i < offered.length; i++)
        difference = difference | (uint8_t)(offered.data[i] ^ token.data[i % token.length]);
    return difference == 0;
}

/* Under the lock. NULL if the header has none of the tokens. */
static const Grant *grant_for(const Grants *grants, const char *authorization) {
    Span offered = text_trim(span_of(authorization ? authorization : ""));
    bool is_bearer =
        text_is(text_take_word(&offered), "bearer") && offered.length <= MAX_TOKEN_BYTES;
    const Grant *found = NULL;
    for (int i = 0; is_bearer && i < grants->count; i++)
        if (is_same_token(offered, grants->grants[i].token)) found = &grants->grants[i];
    return found;
}

bool clients_authorize(Clients *clients, const char *authorization, Client **client) {
    pthread_mutex_lock(&clients->mutex);
    const Grant *grant = grant_for(&clients->grants, authorization);
    bool allowed = grant || !clients->grants.count;
    if (grant) *client = grant->client;
    pthread_mutex_unlock(&clients->mutex);
    return allowed;
}

Client *clients_at_address(Clients *clients, const struct sockaddr *address) {
    ClientId id = client_id_of_address(address);
    pthread_mutex_lock(&clients->mutex);
    Client **link = &clients->unnamed;
    while (*link && (*link)->id != id) link = &(*link)->next;
    Client *client = *link ? *link : add_client(clients, link, id);
    if (client) client->users++;
    pthread_mutex_unlock(&clients->mutex);
    return client;
}

void client_release(Client *client) {
    if (!client || client->name[0]) return;
    Clients *clients = client->all;
    pthread_mutex_lock(&clients->mutex);
    if (!--client->users) {
        Client **link = &clients->unnamed;
        while (*link != client) link = &(*link)->next;
        *link = client->next;
        free(client);
    }
    pthread_mutex_unlock(&clients->mutex);
}

static Credit credit_of(const Client *client) {
    double debt = -client->credit_ms, allowance = client->limits.cpu_ms_per_minute;
    if (debt > MOST_OVERDRAFT * allowance) return CREDIT_NONE;
    return debt > LEAD_OF_PAUSED_WORK * allowance ? CREDIT_TO_FINISH_A_SEARCH
                                                  : CREDIT_TO_CONTINUE_WORK;
}

bool client_refuse_as_revoked(Problem *problem) {
    return problem_set(problem, PROBLEM_UNAUTHORIZED, NULL,
                       "This client's token has been revoked.");
}

static bool is_within_limits(Client *client, int searches, bool is_new, Problem *problem) {
    ClientLimits limits = client->limits;
    refill(client);
    if (client->is_revoked) return client_refuse_as_revoked(problem);
    if (is_new ? client->credit_ms < 0 : credit_of(client) < CREDIT_TO_CONTINUE_WORK) {
        problem->retry_after_seconds =
            (int)ceil(-client->credit_ms / limits.cpu_ms_per_minute * 60);
        return problem_set(problem, PROBLEM_OVER_LIMIT, NULL,
                           "%s has used its %.0f ms of processor time a minute; try again in %d s.",
                           client->name, limits.cpu_ms_per_minute, problem->retry_after_seconds);
    }
    return !limits.searches || searches <= limits.searches ||
           problem_set(problem, PROBLEM_OVER_LIMIT, NULL,
                       "%s is at its limit of searches at once, %d; try again when one has ended.",
                       client->name, limits.searches);
}

bool client_begin_search(Client *client, bool is_new, Problem *problem) {
    pthread_mutex_lock(&client->all->mutex);
    bool admitted = is_within_limits(client, client->searches + 1, is_new, problem);
    client->searches += admitted;
    pthread_mutex_unlock(&client->all->mutex);
    return admitted;
}

void client_end_search(Client *client) {
    pthread_mutex_lock(&client->all->mutex);
    client->searches--;
    pthread_mutex_unlock(&client->all->mutex);
}

bool client_may_go_on(Client *client) {
    if (!client->name[0]) return true;
    pthread_mutex_lock(&client->all->mutex);
    bool may = is_within_limits(client, client->searches, false, &(Problem){0});
    pthread_mutex_unlock(&client->all->mutex);
    return may;
}

void client_charge(Client *client, double cpu_ms) {
    pthread_mutex_lock(&client->all->mutex);
    client->cpu_ms += cpu_ms;
    refill(client);
    if (client->limits.cpu_ms_per_minute > 0) client->credit_ms -= cpu_ms;
    client->is_spent = credit_of(client) == CREDIT_NONE;
    pthread_mutex_unlock(&client->all->mutex);
}

Credit client_credit(Client *client) {
    if (!client->name[0]) return CREDIT_TO_CONTINUE_WORK;
    pthread_mutex_lock(&client->all->mutex);
    refill(client);
    Credit credit = credit_of(client);
    pthread_mutex_unlock(&client->all->mutex);
    return credit;
}

void clients_write_metrics(Clients *clients, const char *authorization, Buffer *out) {
    static const char *const metrics[][2] = {
        {"client_requests_total", "Requests by named client."},
        {"client_limited_requests_total", "Those of them that got 429."},
        {"client_cpu_seconds_total", "Processor time of a named client's searches."},
        {"client_searches", "Its searches that are running or waiting."},
    };
    pthread_mutex_lock(&clients->mutex);
    const Grant *grant = grant_for(&clients->grants, authorization);
    for (size_t i = 0; grant && grant->is_operator && i < sizeof metrics / sizeof *metrics; i++) {
        metrics_write_heading(out, metrics[i][0], metrics[i][1]);
        for (const Client *client = clients->named; client; client = client->next) {
            const double values[] = {(double)client->requests, (double)client->refusals,
                                     client->cpu_ms / 1000, client->searches};
            metrics_write_for_client(out, metrics[i][0], client->name, values[i]);
        }
    }
    pthread_mutex_unlock(&clients->mutex);
}
