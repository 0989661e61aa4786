/* One node of a JSON tree. */
#pragma once

#include "api/formats/reader.h"
#include "api/request/fields.h"

/* Adds the node to the record's tree. `ids` has the NodeId of each node before it, and gets its
 * own. */
void json_node_read(RecordReader *reader, const json_t *object, const char *path, Buffer *ids);
