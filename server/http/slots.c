#include "server/http/slots.h"

static void count_slot(Server *server, Client *client, Priority priority, int change) {
    server->slot_holders -= client->slots > 0;
    client->slots += change;
    server->slot_holders += client->slots > 0;
    server->slots += change;
    if (priority != PRIORITY_BACKGROUND) return;
    client->background_slots += change;
    server->background_slots += change;
}

/* With the new slot counted. NULL if there is room, and otherwise the work that has none. */
static const char *crowded_out(const Server *server, const Client *client, Priority priority) {
    int most = server->options->max_searches, share = most / server->slot_holders;
    if (server->slots > most && client->slots > share) return "search";
    if (priority == PRIORITY_BACKGROUND && server->background_slots > slots_for_background(most) &&
        client->background_slots > slots_for_background(share))
        return "batch or review";
    return NULL;
}

bool slot_take(Exchange *exchange, Priority priority, bool is_new, Problem *problem) {
    Server *server = exchange->server;
    Client *client = exchange->client;
    if (!client_begin_search(client, is_new, problem)) return false;
    pthread_mutex_lock(&server->clients.mutex);
    /* It is counted first, so that a server that stops either sees the slot or is seen here. */
    count_slot(server, client, priority, 1);
    bool is_too_late = is_new && server->stopping;
    const char *crowded = crowded_out(server, client, priority);
    if (is_too_late || crowded) count_slot(server, client, priority, -1);
    pthread_mutex_unlock(&server->clients.mutex);
    if (!is_too_late && !crowded) return true;
    client_end_search(client);
    return is_too_late
               ? problem_stopping(problem)
               : problem_set(problem, PROBLEM_BUSY, NULL,
                             "The server has no room for another %s; try again in a second.",
                             crowded);
}

void slot_release(Exchange *exchange, Priority priority) {
    Server *server = exchange->server;
    client_end_search(exchange->client);
    pthread_mutex_lock(&server->clients.mutex);
    count_slot(server, exchange->client, priority, -1);
    pthread_mutex_unlock(&server->clients.mutex);
}
