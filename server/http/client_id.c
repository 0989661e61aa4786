#include "server/http/client_id.h"

#include <netinet/in.h>
#include <pthread.h>
#include <string.h>
#include <sys/random.h>

#include "engine/board/random.h"
#include "engine/clock/stopwatch.h"

#define NAME_MARK (UINT64_C(1) << 32)
#define IPV4_MARK (UINT64_C(1) << 33)
#define IPV6_MARK (UINT64_C(1) << 63)

static pthread_once_t secret_is_drawn = PTHREAD_ONCE_INIT;
static uint64_t secret;

static void draw_secret(void) {
    if (getrandom(&secret, sizeof secret, 0) != sizeof secret) secret = (uint64_t)(now_ms() * 1e6);
}

ClientId client_id_of_name(uint32_t number) { return NAME_MARK | number; }

ClientId client_id_of_address(const struct sockaddr *address) {
    if (address->sa_family == AF_INET)
        return IPV4_MARK | ((const struct sockaddr_in *)address)->sin_addr.s_addr;
    uint64_t halves[2];
    memcpy(halves, &((const struct sockaddr_in6 *)address)->sin6_addr, sizeof halves);
    /* A caller can choose half of its address, so without a secret it could match another's id. */
    pthread_once(&secret_is_drawn, draw_secret);
    return IPV6_MARK | random_mix(random_mix(secret ^ halves[0]) ^ halves[1]);
}
