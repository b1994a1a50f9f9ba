/* Deals under conditions. docs/internals/dealer.md explains the method, and the records in
 * _dealer/backend/records.py describe these structs field by field.
 *
 * Python counts the deals that meet part of a condition, and writes the counts as a graph. A walk
 * of the graph gives a candidate, and a program tests the rest of the condition on it. */
#ifndef FC_DEALER_H
#define FC_DEALER_H

#include "../backends.h"

/* Candidates and deals are worked on this many at a time. No deal depends on it. */
enum { FC_DEAL_BATCH = 128 };

/* Programs ------------------------------------------------------------------------------------- */

/* A shape is the four suit lengths packed into one number, clubs lowest. */
enum { FC_BITS_PER_LENGTH = 4 };

enum fc_operation {
    FC_CONSTANT,
    FC_ADD_COUNT,
    FC_ADD_HOLDING,
    FC_HAS_SHAPE,
    FC_ADD,
    FC_SUBTRACT,
    FC_MULTIPLY,
    FC_FLOOR_DIVIDE,
    FC_DIVIDE,
    FC_AND,
    FC_OR,
    FC_LESS,
    FC_AT_MOST,
    FC_EQUAL,
    FC_UNEQUAL,
    FC_TO_FLOAT,
    FC_FLOAT_ADD,
    FC_FLOAT_SUBTRACT,
    FC_FLOAT_MULTIPLY,
    FC_FLOAT_LESS,
    FC_REQUIRE,
    FC_STORE,
};

typedef struct {
    int operation, target, left, right, seat;
    fc_hand cards;
    int64_t number;
} fc_instruction;

typedef struct {
    const fc_instruction *instructions;
    int count;
    const uint8_t *tables;
} fc_program;

typedef union {
    int64_t whole;
    double real;
} fc_value;

/* A value for each deal of a batch */
typedef struct {
    fc_value lanes[FC_DEAL_BATCH];
} fc_register;

/* Runs a program on `rows` deals of `seats` hands. `out` has a column of `rows` for each result. */
typedef void fc_evaluate_kernel(const fc_program *program, const fc_hand *deals, size_t rows,
                                int seats, fc_register *registers, fc_value *out);
FC_DECLARE_KERNELS(fc_evaluate);

/* Graphs --------------------------------------------------------------------------------------- */

/* Ten seats, or ten hands with lacks, and all the others */
enum { FC_MAX_TEAMS = 11, FC_MAX_STEPS = FC_CODES * FC_MAX_TEAMS };

/* FROZEN: the channel whose blocks are the keys of candidates. */
enum { FC_CANDIDATE_KEYS = 4 };

typedef struct {
    fc_hand known;
    int cards, seat_count;
    uint8_t seats[FC_MAX_HANDS], sizes[FC_MAX_HANDS];
} fc_team;

typedef struct {
    fc_hand cards;
    int rest, taker_count;
    uint8_t takers[FC_MAX_TEAMS];
    uint16_t steps[FC_MAX_TEAMS];
} fc_pool;

typedef struct {
    const uint32_t *nodes; /* `_laid_out` in _dealer/backend/native.py has their layout */
    const uint8_t *widths;
    const fc_pool *pools;
    const fc_team *teams;
    int step_count, pool_count, team_count, seats;
} fc_graph;

/* Searches ------------------------------------------------------------------------------------- */

/* A row that has no deal yet. Some of the candidates made for it may have been void. */
typedef struct {
    size_t row;
    uint64_t made, tried;
} fc_waiting;

/* How far a call has got. The caller sets the first three fields, and zeroes the others. */
typedef struct {
    size_t next_row, stop;
    uint64_t budget; /* the most candidates to try for a row */
    int waiting_count;
    fc_waiting waiting[FC_DEAL_BATCH]; /* oldest first */

    /* A candidate whose walk the 32 bits of a threshold could not decide, and then its takes */
    fc_waiting too_close;
    bool has_exact_takes;
    uint8_t exact_takes[FC_MAX_STEPS];
} fc_search;

enum fc_outcome {
    FC_DEALT,       /* all the rows */
    FC_PAUSED,      /* to let the caller stop; call again to go on */
    FC_OVER_BUDGET, /* for the oldest row that is waiting */
    FC_TOO_CLOSE    /* set `exact_takes` for that candidate, and call again */
};

/* Working memory for a batch of candidates. It needs no initial values. */
typedef struct {
    fc_rng rng;
    uint32_t keys[1 + FC_MAX_TEAMS][8]; /* for the walk, and for parting each team's cards */
    uint64_t firsts[FC_DEAL_BATCH], rows[FC_DEAL_BATCH];
    uint32_t block[16][FC_DEAL_BATCH], words_used;
    uint16_t is_void[FC_DEAL_BATCH], is_too_close[FC_DEAL_BATCH];
    uint16_t dice[FC_CODES][FC_DEAL_BATCH], held[FC_MAX_TEAMS][4][FC_DEAL_BATCH];
    uint32_t at[FC_DEAL_BATCH]; /* where each lane's node starts */
    fc_hand team_hands[FC_DEAL_BATCH];
    fc_hand places[FC_DEAL_BATCH * FC_MAX_HANDS], deals[FC_DEAL_BATCH * FC_MAX_HANDS];
    uint8_t takes[FC_MAX_STEPS][FC_DEAL_BATCH];
} fc_dealer_scratch;

/* Gives each row the first of its candidates that passes `test`. Row 0 is the generator's next row.
 * `attempts`, unless it is NULL, gets the number of candidates that each row has tried. */
typedef enum fc_outcome fc_search_rows_kernel(const fc_graph *graph, const fc_program *test,
                                              const fc_rng *rng, fc_search *search,
                                              fc_dealer_scratch *scratch, fc_register *registers,
                                              fc_hand *out, int64_t *attempts);
FC_DECLARE_KERNELS(fc_search_rows);

#endif
