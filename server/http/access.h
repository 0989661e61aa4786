/* Who may call: the bearer token, and the origins that browsers may call from. */
#pragma once

#include "server/options.h"

/* From --token-file, or else GOMOKUD_TOKEN. Leaves `token` empty if neither is set. */
bool access_load_token(const Options *options, Buffer *token, Problem *problem);

/* `authorization` is the header's value, or NULL. The time taken does not depend on the token. */
bool access_token_matches(Span token, const char *authorization);

bool access_allows_origin(const Options *options, const char *origin);
