/* The weights being fitted, in logits. A pattern's weight is a sum of parameters that it shares
 * with its relatives (one for each shape, pair and leading triple), so that rare patterns borrow
 * from common ones. Renju's sets add their own corrections to the plain one. */
#pragma once

#include <stdio.h>

#include "tools/training/samples.h"

typedef struct Model Model;

Model *model_create(void);
void model_free(Model *model);

/* Both have WEIGHT_COUNT entries. */
const float *model_weights(const Model *model);
float *model_gradients(Model *model);

/* One step of Adam, which uses up the gradients. */
void model_step(Model *model, float rate);

/* Writes engine/eval/weights.inc. */
void model_export(const Model *model, FILE *out);
