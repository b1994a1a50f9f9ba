/* What the shortcuts share of the glue for playing cards. */
#ifndef PY_TRICKS_H
#define PY_TRICKS_H

#include "../../glue/types.h"
#include "../tricks.h"

/* Plays out one checked game, with the generator's next row. */
void py_playout(py_rng *self, const fc_order *order, const fc_positions *game, uint64_t *won);

#endif
