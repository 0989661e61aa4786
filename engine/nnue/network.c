#include "engine/nnue/network.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "network.bin is little-endian");

/* Mapped with the program, so there is nothing to load and idle pages cost no memory. */
__asm__(".pushsection .rodata\n"
        ".balign 64\n"
        ".global builtin_network\n"
        ".type builtin_network, %object\n"
        "builtin_network: .incbin \"engine/nnue/network.bin\"\n"
        ".size builtin_network, . - builtin_network\n"
        ".popsection");
