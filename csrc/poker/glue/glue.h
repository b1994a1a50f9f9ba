/* What the shortcuts need of the glue for poker. */
#ifndef PY_POKER_H
#define PY_POKER_H

#include "../poker.h"

int py_poker_value(int game, uint64_t hole, uint64_t board);
int py_poker_wild_value(int game, uint64_t hole, uint64_t board, uint64_t wild, int fewest);
int py_poker_enumerate(int backend, const fc_table *table, const fc_hand *holes,
                       const int64_t *weights, size_t matchups, fc_poker_scratch *scratch,
                       int64_t *shares);

#endif
