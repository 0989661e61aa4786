/* Runs a request and writes its reply. HTTP and the command line both come through here. */
#pragma once

#include "api/call.h"

/* Appends the reply's fields to an object that the caller opens and closes. */
bool operation_run(const Request *request, Call *call, Buffer *out, Problem *problem);

/* The body of /v1/info. */
void operation_info(const Settings *settings, Buffer *out);
