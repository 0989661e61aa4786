#include "server/cores.h"

#include "engine/clock/stopwatch.h"

#define SLICE_MS 2.0
enum { BACKGROUND_GETS_ONE_IN = 8 };

void condition_init(pthread_cond_t *condition) {
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(condition, &attributes);
    pthread_condattr_destroy(&attributes);
}

void condition_wait_until(pthread_cond_t *condition, pthread_mutex_t *mutex, double until) {
    long long nanoseconds = (long long)(until * 1e6);
    struct timespec time = {(time_t)(nanoseconds / 1000000000), (long)(nanoseconds % 1000000000)};
    pthread_cond_timedwait(condition, mutex, &time);
}

void cores_init(Cores *cores, int count) {
    *cores = (Cores){.total = count, .idle = count};
    pthread_mutex_init(&cores->mutex, NULL);
}

void cores_destroy(Cores *cores) { pthread_mutex_destroy(&cores->mutex); }

void turn_init(Turn *turn, Cores *cores, Priority priority) {
    *turn = (Turn){.cores = cores, .priority = priority};
    condition_init(&turn->granted);
}

void turn_destroy(Turn *turn) {
    turn_leave(turn);
    pthread_cond_destroy(&turn->granted);
}

/* Those that have not run yet go first: the first slice is worth the most. */
static void enqueue(Turn *turn) {
    Turn **link = &turn->cores->waiting[turn->priority];
    while (*link && (turn->has_run || !(*link)->has_run)) link = &(*link)->next;
    turn->next = *link;
    *link = turn;
    turn->queued = true;
    turn->cores->waiting_count++;
}

static void dequeue(Turn *turn) {
    Turn **link = &turn->cores->waiting[turn->priority];
    while (*link != turn) link = &(*link)->next;
    *link = turn->next;
    turn->queued = false;
    turn->cores->waiting_count--;
}

static void grant_idle_cores(Cores *cores) {
    while (cores->idle > 0) {
        Turn *turn = cores->waiting[PRIORITY_INTERACTIVE],
             *background = cores->waiting[PRIORITY_BACKGROUND];
        if (background && (!turn || ++cores->grants % BACKGROUND_GETS_ONE_IN == 0))
            turn = background;
        if (!turn) return;
        dequeue(turn);
        cores->idle--;
        turn->holds = turn->has_run = true;
        pthread_cond_signal(&turn->granted);
    }
}

bool turn_take(Turn *turn, double until) {
    Cores *cores = turn->cores;
    if (turn->running && (!cores->waiting_count || now_ms() < turn->slice_end)) return true;
    pthread_mutex_lock(&cores->mutex);
    if (turn->running) {
        turn->holds = false;
        cores->idle++;
    }
    if (!turn->holds && !turn->queued) enqueue(turn);
    grant_idle_cores(cores);
    while (!turn->holds && now_ms() < until)
        condition_wait_until(&turn->granted, &cores->mutex, until);
    turn->running = turn->holds;
    pthread_mutex_unlock(&cores->mutex);
    turn->slice_end = now_ms() + SLICE_MS;
    return turn->running;
}

void turn_leave(Turn *turn) {
    Cores *cores = turn->cores;
    pthread_mutex_lock(&cores->mutex);
    if (turn->queued) dequeue(turn);
    cores->idle += turn->holds;
    turn->holds = turn->running = false;
    grant_idle_cores(cores);
    pthread_mutex_unlock(&cores->mutex);
}

bool cores_borrow(Cores *cores) {
    pthread_mutex_lock(&cores->mutex);
    bool spare = cores->idle > 0;
    cores->idle -= spare;
    pthread_mutex_unlock(&cores->mutex);
    return spare;
}

void cores_return(Cores *cores) {
    pthread_mutex_lock(&cores->mutex);
    cores->idle++;
    grant_idle_cores(cores);
    pthread_mutex_unlock(&cores->mutex);
}

int cores_busy(Cores *cores) {
    pthread_mutex_lock(&cores->mutex);
    int busy = cores->total - cores->idle;
    pthread_mutex_unlock(&cores->mutex);
    return busy;
}
