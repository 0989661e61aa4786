#include "engine/nnue/network_check.h"

#include <stdio.h>
#include <string.h>

#include "engine/nnue/network.h"

enum { HEADER_BYTES = offsetof(Network, windows), MOST_FORMATS = 256 };

/* zlib's CRC-32, without zlib: programs link libgomoku.a with nothing but the C library. */
static uint32_t crc32_of(const uint8_t *bytes, size_t length) {
    uint32_t crc = ~0U;
    for (size_t i = 0; i < length; i++) {
        crc ^= bytes[i];
        for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (0xedb88320U & -(crc & 1));
    }
    return ~crc;
}

bool network_check(const void *bytes, size_t length, char *fault, size_t fault_size) {
    uint32_t checksum = 0, format = 0;
    if (length >= HEADER_BYTES) {
        memcpy(&checksum, bytes, sizeof checksum);
        memcpy(&format, (const char *)bytes + offsetof(Network, format), sizeof format);
    }
    fault[0] = '\0';
    if (format == 0 || format >= MOST_FORMATS)
        snprintf(fault, fault_size, "is not in the format of a gomokud network");
    else if (format != NETWORK_FORMAT)
        snprintf(fault, fault_size, "is a network of format %u, but this program reads format %d",
                 format, NETWORK_FORMAT);
    else if (length != sizeof(Network))
        snprintf(fault, fault_size, "has the wrong size: it is too %s, as a network has %zu bytes",
                 length < sizeof(Network) ? "short" : "long", sizeof(Network));
    else if (checksum !=
             crc32_of((const uint8_t *)bytes + sizeof checksum, length - sizeof checksum))
        snprintf(fault, fault_size, "is damaged: its checksum does not match");
    return !fault[0];
}
