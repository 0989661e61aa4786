#include "server/http/places.h"

static void count_place(Server *server, Client *client, Priority priority, int change) {
    server->place_holders -= client->places > 0;
    client->places += change;
    server->place_holders += client->places > 0;
    server->places += change;
    if (priority != PRIORITY_BACKGROUND) return;
    client->background_places += change;
    server->background_places += change;
}

/* With the new place counted. NULL if there is room, and otherwise the work that has none. */
static const char *crowded_out(const Server *server, const Client *client, Priority priority) {
    int most = server->options->max_searches, share = most / server->place_holders;
    if (server->places > most && client->places > share) return "search";
    if (priority == PRIORITY_BACKGROUND &&
        server->background_places > places_for_background(most) &&
        client->background_places > places_for_background(share))
        return "batch or review";
    return NULL;
}

bool place_take(Exchange *exchange, Priority priority, bool is_new, Problem *problem) {
    Server *server = exchange->server;
    Client *client = exchange->client;
    if (!client_begin_search(client, is_new, problem)) return false;
    pthread_mutex_lock(&server->clients.mutex);
    /* It is counted first, so that a server that stops either sees the place or is seen here. */
    count_place(server, client, priority, 1);
    bool is_too_late = is_new && server->stopping;
    const char *crowded = crowded_out(server, client, priority);
    if (is_too_late || crowded) count_place(server, client, priority, -1);
    pthread_mutex_unlock(&server->clients.mutex);
    if (!is_too_late && !crowded) return true;
    client_end_search(client);
    return is_too_late
               ? problem_stopping(problem)
               : problem_set(problem, PROBLEM_BUSY, NULL,
                             "The server has no room for another %s; try again in a second.",
                             crowded);
}

void place_leave(Exchange *exchange, Priority priority) {
    Server *server = exchange->server;
    client_end_search(exchange->client);
    pthread_mutex_lock(&server->clients.mutex);
    count_place(server, exchange->client, priority, -1);
    pthread_mutex_unlock(&server->clients.mutex);
}
