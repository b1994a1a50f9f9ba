/* Deals under conditions. Python counts the deals and writes a plan; this walks it.
 *
 * A plan is a graph. Each fork picks a branch in proportion to the deals that follow it, and each
 * branch has moves that hand out cards. A failed check starts the whole deal again.
 * docs/internals/dealer.md has a worked example. backend/native.py fills these structs. */
#ifndef FC_DEALER_H
#define FC_DEALER_H

#include "../backends.h"

enum { FC_MAX_SEATS = 10 };

/* FROZEN: this shapes seeded deals. It is PLACES_PER_WORD in _dealer/backend/frozen.py. */
enum { FC_PLACES_PER_WORD = 4 };

/* Gives `seat` all that is left of `whole_pools`, and `taken` of the `left` cards of `pool`. */
typedef struct {
    fc_hand whole_pools, pool;
    uint16_t first_subset, subsets; /* a small pool's choices in the plan's subsets, or 0 */
    uint8_t seat, left, taken;
    uint8_t checked; /* the seat is then full, and must pass its check */
    uint8_t last;    /* of its branch */
} fc_move;

/* A run of moves, and the fork that follows it. The indices are into the plan's arrays. */
typedef struct {
    uint32_t first_move;
    uint32_t first_column, columns; /* of the fork; no columns means that the deal is finished */
} fc_branch;

/* A column of Walker's alias table: the first branch is taken when a random fraction is below a
 * rational threshold, of which these are the first 32 bits. */
typedef struct {
    uint32_t threshold;
    fc_branch branches[2];
} fc_column;

/* Each of `cards` adds `weight` to the score of a hand that holds it. */
typedef struct {
    fc_hand cards;
    int32_t weight;
} fc_weighted_cards;

/* A shape is the four suit lengths packed into one number, clubs lowest. */
enum { FC_BITS_PER_LENGTH = 4, FC_SHAPES = 1 << (4 * FC_BITS_PER_LENGTH) };

/* What a full hand must be like. */
typedef struct {
    fc_hand lacks; /* it has none of these cards */
    const fc_weighted_cards *weights;
    int32_t weight_count, least_score, most_score;
    uint8_t shapes[FC_SHAPES / 8]; /* a bit for each shape, set if it passes */
} fc_check;

typedef struct {
    const fc_column *columns; /* a walk starts at columns[0].branches[0] */
    const fc_move *moves;
    const fc_check *checks;  /* one for each seat */
    const fc_hand *known;    /* what each of FC_MAX_SEATS seats has before the first move */
    const uint16_t *subsets; /* SUBSETS in _dealer/backend/plan.py; FROZEN, with its SMALL_POOL */
    int seats;
    uint64_t budget; /* attempts for one row */
} fc_plan;

/* How far a call has got: its row, and the attempts and words spent on that. */
typedef struct {
    size_t row;
    uint64_t attempts, words;
} fc_progress;

enum fc_outcome {
    FC_DEALT,       /* all the rows */
    FC_PAUSED,      /* to let the caller stop; call again to go on */
    FC_OVER_BUDGET, /* for the row that `progress` names */
    FC_TOO_CLOSE    /* a word equalled a threshold: that row needs exact arithmetic */
};

/* Fills `out` from row `progress->row` up to `stop`. Row 0 is the generator's next row. */
typedef enum fc_outcome fc_dealer_rows_kernel(const fc_plan *plan, const fc_rng *rng,
                                              fc_progress *progress, size_t stop, fc_hand *out);
FC_DECLARE_KERNELS(fc_dealer_rows);

#endif
