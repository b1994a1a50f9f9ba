/* Poker: the values of hands, and hold'em showdowns. */
#ifndef FC_POKER_H
#define FC_POKER_H

#include "../backends.h"

enum { FC_MAX_PLAYERS = 9, FC_TRIALS_PER_ROW = 1024, FC_ATTEMPTS_PER_ROW = 1 << 23 };

/* A value is category << 26 | major << 13 | minor. The last two are sets of ranks, with the two in
 * bit 0: those that are paired or better, and the kickers (of a straight, its top card alone).
 * Returns whether all the hands had five to seven standard cards. */
typedef bool fc_poker_values_kernel(const fc_hand *hands, size_t count, int32_t *values);

/* shares[p][k] counts the boards on which player p is one of k + 1 winners. */
typedef int64_t fc_shares[FC_MAX_PLAYERS][FC_MAX_PLAYERS];

typedef struct {
    int players;
    fc_hand board;
    fc_hand deck; /* all but the board and the dead cards */
} fc_table;

/* Adds `weight` for every way to complete the board, for one set of hole cards. */
typedef void fc_poker_enumerate_kernel(const fc_table *table, const fc_hand *holes, int64_t weight,
                                       fc_shares shares);

/* Adds `trials` trials, at most FC_TRIALS_PER_ROW, from one row. Each player has sizes[p] of
 * `holes`, or with none any two cards. Returns the attempts made, or 0 if FC_ATTEMPTS_PER_ROW were
 * too few. */
typedef uint32_t fc_poker_sample_kernel(const fc_table *table, const fc_hand *holes,
                                        const uint32_t *sizes, const fc_rng *rng, uint64_t row,
                                        int trials, fc_shares shares);

FC_DECLARE_KERNELS(fc_poker_values);
FC_DECLARE_KERNELS(fc_poker_enumerate);
FC_DECLARE_KERNELS(fc_poker_sample);

#endif
