/* Poker: the values of hands, and hold'em showdowns. docs/internals/poker.md explains the methods.
 * Kernels trust their arguments. */
#ifndef FC_POKER_H
#define FC_POKER_H

#include "../backends.h"

enum { FC_SUITS = 4, FC_TWO = 2, FC_ACE = 14 };

enum {
    FC_MAX_PLAYERS = 9,
    FC_HOLE_CARDS = 2, /* in hold'em and short deck; also those that play in Omaha */
    FC_MIN_OMAHA_CARDS = 4,
    FC_MAX_HOLE_CARDS = 6, /* in Omaha */
    FC_FLOP_CARDS = 3,
    FC_BOARD_CARDS = 5,
    FC_MAX_HAND_CARDS = 7, /* hole cards and board together, except in Omaha */
    FC_HAND_CARDS = 5      /* the cards that count in a showdown */
};

enum fc_game {
    FC_HOLDEM = 0,
    FC_SHORT_DECK = 1,
    FC_OMAHA = 2,
    FC_OMAHA_HI_LO = 3,
    FC_RAZZ = 4,
    FC_DEUCE_TO_SEVEN = 5
};

static inline bool is_omaha(int game) { return game == FC_OMAHA || game == FC_OMAHA_HI_LO; }

/* Values ------------------------------------------------------------------------------------- */

enum fc_category {
    FC_HIGH_CARD = 0,
    FC_PAIR = 1,
    FC_TWO_PAIR = 2,
    FC_THREE_OF_A_KIND = 3,
    FC_STRAIGHT = 4,
    FC_FLUSH = 5,
    FC_FULL_HOUSE = 6,
    FC_FOUR_OF_A_KIND = 7,
    FC_STRAIGHT_FLUSH = 8,
    FC_FIVE_OF_A_KIND = 9
};

/* A value is category << FC_CATEGORY_SHIFT | major << FC_MAJOR_SHIFT | minor, and a better hand has
 * a greater one. The last two are sets of ranks, with the two in bit 0. Major holds the ranks of
 * the quads, trips or pairs. Minor holds the other ranks that play; of a straight, the top one
 * alone.
 *
 * A short-deck flush is written as a full house whose major holds every rank, which puts it above
 * any real full house. A lowball value is FC_LOWBALL_BASE minus the hand's value as a high hand.
 * In razz, and in the lows of Omaha hi-lo, the ace takes bit 0 and the other ranks move up. */
enum {
    FC_MAJOR_SHIFT = 13,
    FC_CATEGORY_SHIFT = 26,
    FC_LOWBALL_BASE = INT32_MAX,
    FC_NO_VALUE = -1,
    FC_NO_LOW = 0 /* less than any low */
};

/* Writes the value of each hand with its board. `boards` may be NULL, for empty ones. `lows` is
 * written in Omaha hi-lo alone, and may be NULL. Returns whether the game allows all the hands;
 * what is written for any other means nothing. */
typedef bool fc_poker_values_kernel(int game, const fc_hand *holes, const fc_hand *boards,
                                    size_t count, int32_t *values, int32_t *lows);

/* The same in hold'em or short deck, where the cards of `wild` are wild and a hand may have as few
 * as `fewest` cards. */
typedef bool fc_poker_wild_values_kernel(int game, const fc_hand *holes, const fc_hand *boards,
                                         size_t count, fc_hand wild, int fewest, int32_t *values);

/* Holdings ----------------------------------------------------------------------------------- */

/* A holding has one of these flags in its high 16 bits, */
enum {
    FC_HAS_NO_MADE_HAND = 1 << 0,
    FC_HAS_ACE_HIGH = 1 << 1,
    FC_HAS_WEAK_PAIR = 1 << 2,
    FC_HAS_SECOND_PAIR = 1 << 3,
    FC_HAS_POCKET_PAIR = 1 << 4,
    FC_HAS_TOP_PAIR = 1 << 5,
    FC_HAS_OVERPAIR = 1 << 6,
    FC_HAS_TWO_PAIR = 1 << 7,
    FC_HAS_TRIPS = 1 << 8,
    FC_HAS_SET = 1 << 9,
    FC_HAS_STRAIGHT = 1 << 10,
    FC_HAS_FLUSH = 1 << 11,
    FC_HAS_FULL_HOUSE = 1 << 12,
    FC_HAS_QUADS = 1 << 13,
    FC_HAS_STRAIGHT_FLUSH = 1 << 14
};
/* and any of these in its low 16. */
enum {
    FC_HAS_BACKDOOR_FLUSH_DRAW = 1 << 0,
    FC_HAS_OVERCARDS = 1 << 1,
    FC_HAS_GUTSHOT = 1 << 2,
    FC_HAS_OPEN_ENDED = 1 << 3,
    FC_HAS_FLUSH_DRAW = 1 << 4
};

/* Writes the holding of each two hole cards on a board of three to five; 0 for any other cards. */
typedef void fc_poker_holdings_kernel(const fc_hand *holes, const fc_hand *boards, size_t count,
                                      int32_t *out);

/* Showdowns ---------------------------------------------------------------------------------- */

/* shares[player][k - 1] counts the showdowns in which the player is one of k winners. */
typedef int64_t fc_shares[FC_MAX_PLAYERS][FC_MAX_PLAYERS];

/* In hi-lo, kernels count in this instead. [player][high][low] counts the showdowns in which the
 * player is one of `high` winners of the high half and one of `low` winners of the low half, where
 * 0 means that others won it. Without a low, the high hands win both halves. */
typedef int64_t fc_split_shares[FC_MAX_PLAYERS][FC_MAX_PLAYERS + 1][FC_MAX_PLAYERS + 1];

typedef struct {
    int players;
    fc_hand board;
    fc_hand deck;   /* all but the board and the dead cards, so hole cards are included */
    int game;       /* an enum fc_game */
    int hole_cards; /* how many each player has */
} fc_table;

/* FROZEN: these decide what a seed gives. The twin has the same numbers. */
enum { FC_TRIALS_PER_ROW = 1024, FC_TRIALS_PER_BATCH = 256, FC_ATTEMPTS_PER_ROW = 1 << 23 };

/* Showdowns that wait to be settled together. */
typedef struct {
    fc_hand hands[FC_MAX_PLAYERS][FC_TRIALS_PER_BATCH]; /* hole cards and board together */
    fc_hand boards[FC_TRIALS_PER_BATCH];                /* the board alone; only Omaha needs it */
    int32_t weights[FC_TRIALS_PER_BATCH];               /* the boards that each stands for */
    int32_t lows[FC_MAX_PLAYERS][FC_TRIALS_PER_BATCH];  /* room to work in, for hi-lo */
    int count;
} fc_showdown_batch;

/* One pick of cards, which stands for the `weight` picks that have the same ranks. */
typedef struct {
    fc_hand cards;
    int32_t weight;
} fc_rank_class;

/* The multisets of five ranks, none five times over: C(17, 5) - 13. */
enum { FC_MAX_BOARD_CLASSES = 6175 };

/* A kernel's working memory, which is too large for a small stack. It need not be cleared. */
typedef struct {
    fc_showdown_batch batch;
    fc_rank_class classes[FC_MAX_BOARD_CLASSES];
} fc_poker_scratch;

/* Adds `weight` to `shares` for every way to finish the board. `holes` has a hand for each player.
 * Here and in sampling, `shares` is an fc_shares or, in hi-lo, an fc_split_shares. */
typedef void fc_poker_enumerate_kernel(const fc_table *table, const fc_hand *holes, int64_t weight,
                                       fc_poker_scratch *scratch, void *shares);

/* What a player may hold: one hand of a range or, if random, any hole cards. */
typedef struct {
    bool is_random;
    uint32_t range_size; /* at least 1, unless the player is random */
    const fc_hand *range;
    /* NULL if the hands are equally likely. Otherwise a draw of 64 bits picks the first hand whose
     * bound is above it. */
    const uint64_t *bounds;
} fc_player;

/* How far a row has got. It starts with no words used and no attempts. */
typedef struct {
    uint64_t words_used;
    uint32_t attempts; /* the deals that were tried, legal or not */
    int trials_left;   /* at most FC_TRIALS_PER_ROW */
} fc_row_progress;

/* A row pauses after each so many attempts. That changes no result. */
enum { FC_ATTEMPTS_PER_PAUSE = 1 << 18 };
_Static_assert(FC_ATTEMPTS_PER_ROW % FC_ATTEMPTS_PER_PAUSE == 0, "a row must pause at its limit");

/* Adds random showdowns from the words of one row, until no trials are left or the row pauses. */
typedef void fc_poker_sample_kernel(const fc_table *table, const fc_player *players,
                                    const fc_rng *rng, uint64_t row, fc_row_progress *progress,
                                    fc_poker_scratch *scratch, void *shares);

/* Sweeps ------------------------------------------------------------------------------------- */

enum { FC_CARD_CODES = 64, FC_TWO_CARD_HANDS = 52 * 51 / 2, FC_VALUE_BUCKETS = 2048 };

/* Hands of two standard cards, each to be played against an opponent's range. */
typedef struct {
    fc_table table;
    const fc_hand *hands; /* repeats are allowed */
    size_t hand_count;
    const fc_hand *range; /* distinct hands; those that need a card outside the deck are skipped */
    const int64_t *weights; /* one for each hand of the range, up to 10^9; NULL if all are 1 */
    size_t range_size;
    /* Suits with the same number here are interchangeable. Of boards that differ only by exchanging
     * such suits, one is swept and counted for all. */
    uint8_t suit_groups[FC_SUITS];
} fc_sweep;

/* A hand's showdowns, each counted by the weight of the opponent's hand. */
typedef struct {
    int64_t wins, ties, total;
} fc_sweep_counts;

/* A hand of either player, with its weight in the opponent's range, which may be 0. */
typedef struct {
    fc_sweep_counts counts;
    uint32_t weight;
    uint8_t low_card, high_card;
} fc_sweep_entry;

/* A sweep's working memory. It need not be cleared. */
typedef struct {
    int entry_count;
    fc_sweep_entry entries[FC_TWO_CARD_HANDS];
    fc_hand holes[FC_TWO_CARD_HANDS];               /* the cards of each entry */
    int16_t entry_of[FC_CARD_CODES][FC_CARD_CODES]; /* by low and high card; -1 for none */

    /* For each live entry, which is one that shares no card with the finished board: */
    uint16_t live[FC_TWO_CARD_HANDS];
    fc_hand with_board[FC_TWO_CARD_HANDS];
    int32_t values[FC_TWO_CARD_HANDS];
    uint16_t bucket_of[FC_TWO_CARD_HANDS];

    /* A hash table of the values that occur. */
    int32_t bucket_values[FC_VALUE_BUCKETS];
    uint16_t bucket_sizes[FC_VALUE_BUCKETS], bucket_starts[FC_VALUE_BUCKETS];

    uint16_t sorted[FC_TWO_CARD_HANDS];     /* the live entries, weakest first */
    uint16_t level_ends[FC_TWO_CARD_HANDS]; /* where each run of equal values ends in `sorted` */
} fc_sweep_scratch;

/* Writes each hand's counts over the ways to finish the board that are numbered from `start` up to
 * `stop`. They are numbered in the lexical order of their card codes. */
typedef void fc_poker_sweep_kernel(const fc_sweep *sweep, int64_t start, int64_t stop,
                                   fc_sweep_scratch *scratch, fc_sweep_counts *counts);

/* Three or more players: two whose ranges are swept, and others whose hands are fixed in turn. */
typedef struct {
    fc_table table;
    const fc_hand *hands; /* the distinct hands of the two swept ranges, all within the deck */
    size_t hand_count;
    /* For each hand, its weight in each range. Those of one range add up to FC_MAX_RANGE_WEIGHT at
     * most, so that the showdowns of a deal on one board can be counted in 32 bits. */
    const uint16_t *weights;
    uint8_t seats[FC_MAX_PLAYERS]; /* those of the fixed players, and then of the swept ones */
} fc_multiway;

/* Deals of the fixed players. */
typedef struct {
    const fc_hand *hands;   /* one for each of those players, deal after deal */
    const uint16_t *groups; /* for each deal, which table of shares it adds to */
    size_t count;
} fc_multiway_deals;

enum { FC_MAX_RANGE_WEIGHT = 65535, FC_MAX_DEAL_LANES = 16 };

typedef struct {
    uint32_t weights[2];
    uint8_t low_card, high_card;
} fc_multiway_hand;

/* Showdowns between the two swept players alone: those that each wins, and all, with the ties. */
typedef struct {
    uint32_t first_wins[FC_MAX_DEAL_LANES], second_wins[FC_MAX_DEAL_LANES], all[FC_MAX_DEAL_LANES];
} fc_duels;

/* Working memory. It need not be cleared. */
typedef struct {
    fc_duels duels_below[FC_TWO_CARD_HANDS + 1]; /* those with both hands below each level */
    fc_sweep_scratch sweep;
    fc_multiway_hand hands[FC_TWO_CARD_HANDS]; /* the swept ones, which are the first entries */
    uint16_t level_of[FC_TWO_CARD_HANDS];      /* for each live entry */
    uint16_t ranked[FC_TWO_CARD_HANDS];        /* the live swept hands, weakest first */
    uint16_t ranked_ends[FC_TWO_CARD_HANDS];   /* where in those each level ends */
} fc_multiway_scratch;

/* Adds the showdowns of each deal, on every way to finish a board of three or more cards. A
 * showdown counts as the product of the swept hands' weights. */
typedef void fc_poker_multiway_kernel(const fc_multiway *request, const fc_multiway_deals *deals,
                                      fc_multiway_scratch *scratch, fc_shares *shares);

FC_DECLARE_KERNELS(fc_poker_multiway);
FC_DECLARE_KERNELS(fc_poker_sweep);
FC_DECLARE_KERNELS(fc_poker_values);
FC_DECLARE_KERNELS(fc_poker_wild_values);
FC_DECLARE_KERNELS(fc_poker_holdings);
FC_DECLARE_KERNELS(fc_poker_enumerate);
FC_DECLARE_KERNELS(fc_poker_sample);

#endif
