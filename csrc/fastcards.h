/* fastcards: fair, repeatable shuffles and deals in C11.
 *
 * The caller owns all memory, and no result depends on global state. Nothing here locks: guard a
 * list or a generator that threads share. A function that can fail returns a negative status, and
 * has then changed nothing. */
#ifndef FASTCARDS_H
#define FASTCARDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { FC_CODES = 64, FC_MAX_CARDS = 65536, FC_MAX_HANDS = 64 };

enum fc_status {
    FC_OK = 0,
    FC_NOT_FOUND = -1,
    FC_READ_ONLY = -2,
    FC_FULL = -3,
    FC_DUPLICATE = -4,
    FC_BAD_INDEX = -5,
    FC_BAD_ARGUMENT = -6
};

/* Cards and hands ---------------------------------------------------------------------------- */

/* 16 * suit + rank, with suits clubs, diamonds, hearts, spades and ranks 2 to 14 (the ace). */
typedef uint8_t fc_card;

/* A set of cards: bit `code` is set for each. Combine hands with |, & and ^. */
typedef uint64_t fc_hand;

/* Times the 16 bits of one suit, this gives those ranks in all four suits. */
#define FC_EACH_SUIT UINT64_C(0x0001000100010001)
/* The 52 cards: ranks 2 to 14 of each suit. */
#define FC_STANDARD (0x7ffc * FC_EACH_SUIT)

static inline fc_card fc_card_of(int rank, int suit) { return (fc_card)(16 * suit + rank); }
static inline int fc_rank(fc_card card) { return card & 15; }
static inline int fc_suit(fc_card card) { return card >> 4; }

static inline fc_hand fc_hand_of(fc_card card) { return (fc_hand)1 << card; }
static inline bool fc_hand_has(fc_hand hand, fc_card card) { return hand >> card & 1; }
/* The cards of one suit, without its jokers. */
static inline fc_hand fc_hand_suit(fc_hand hand, int suit) {
    return hand & (fc_hand)0x7ffe << 16 * suit;
}

int fc_hand_count(fc_hand hand);
/* The card at `index` in code order; a negative index counts from the end. */
int fc_hand_get(fc_hand hand, int index);
/* Writes the cards in code order, and returns how many. */
int fc_hand_to_cards(fc_hand hand, fc_card *out);
/* Fails on a repeated card. */
int fc_hand_from_cards(const fc_card *cards, int count, fc_hand *out);

/* Random numbers ----------------------------------------------------------------------------- */

/* These three structs are private to the core. With them, a generator does work ahead of need. */

/* Eight ChaCha blocks. words[i][b] is word i of block b. */
struct fc_batch {
    uint32_t words[16][8];
};

/* Which rows have been made ahead, and how rows are being asked for. */
struct fc_ahead {
    uint32_t key[8];       /* the key that made them */
    int rounds;            /* and its rounds */
    uint16_t rows;         /* how many are stored */
    uint16_t run;          /* rows made singly since the last jump */
    uint64_t first_row;    /* the first that is stored */
    uint64_t expected_row; /* the row after the last one asked for; any other is a jump */
};

/* The arguments of a shuffle or a deal. */
struct fc_job {
    uint64_t cards; /* a shuffle's count, or a deal's deck */
    uint32_t sizes; /* a byte for each hand */
    int hands;      /* 0 for a shuffle */
};

/* Each shuffle or deal takes one row of the generator, and depends on the key and row alone. */
typedef struct {
    uint32_t key[8];
    int rounds;
    uint64_t row;        /* the next row */
    uint64_t drawn;      /* single words handed out */
    uint64_t spawned;    /* children made */
    uint32_t buffer[16]; /* the block that holds the next single word */
    int backend;         /* the fc_backend of calls that name none; at first, the best */

    /* The rest is private, and never changes a result. */
    struct fc_ahead singles_ahead, blocks_ahead, results_ahead;
    struct fc_job job; /* the latest, which any stored results are for */
    struct fc_batch single_blocks;
    union {
        struct fc_batch blocks;
        fc_card orders[31 * 52 + FC_CODES];
        fc_hand deals[32 * 4];
    } made;
} fc_rng;

/* `rounds` is 8, 12 or 20. */
int fc_rng_init(fc_rng *rng, const uint8_t key[32], int rounds);
/* Moves to a saved position. */
void fc_rng_seek(fc_rng *rng, uint64_t row, uint64_t drawn, uint64_t spawned);
/* Takes the next `rows` rows, and returns the first. */
uint64_t fc_rng_reserve(fc_rng *rng, uint64_t rows);
/* A uniform integer below `bound`, which must be from 1 to 2^32. */
uint32_t fc_rng_below(fc_rng *rng, uint64_t bound);
/* Writes the key of the next independent child. */
void fc_rng_spawn(fc_rng *rng, uint8_t key[32]);
/* The ChaCha block whose last four input words are `block`, `channel` and the halves of `row`. */
void fc_rng_block(const fc_rng *rng, uint32_t block, uint32_t channel, uint64_t row,
                  uint32_t out[16]);

/* Shuffles and deals ------------------------------------------------------------------------- */

/* Fisher-Yates. The top of a pile is its end. */
void fc_shuffle(fc_rng *rng, fc_card *cards, int count);
/* Pulls random cards from the pile onto a new one. */
void fc_shuffle_by_draw(fc_rng *rng, fc_card *cards, int count);
/* Orders by random keys, drawing ties again; `keys` is scratch space for `count` of them. */
void fc_shuffle_by_sort(fc_rng *rng, fc_card *cards, int count, uint64_t *keys);
/* Writes 0 to count - 1 in the order that fc_shuffle gives on `row`. */
void fc_shuffle_indices(const fc_rng *rng, uint64_t row, uint32_t *out, uint32_t count);

/* Deals `hands` hands of the given sizes from `deck`. */
int fc_deal(fc_rng *rng, fc_hand deck, const uint8_t *sizes, int hands, fc_hand *out);
/* Keeps each card with probability one half. */
fc_hand fc_random_subset(fc_rng *rng, fc_hand hand);

/* Many at once ------------------------------------------------------------------------------- */

/* All backends give the same cards. A build numbers its own from the slowest, so ARM's FC_NEON has
 * the number that FC_AVX2 has on x86-64. */
typedef enum { FC_PORTABLE, FC_AVX2, FC_AVX512, FC_NEON = 1 } fc_backend;

/* The fastest backend that can run here; those before it can too. */
fc_backend fc_best_backend(void);

/* Writes the `top` cards, top first, of `rows` shuffles from `row` on. The generator is only read:
 * take the rows with fc_rng_reserve, then share them among threads at will. */
int fc_shuffles(fc_backend backend, const fc_rng *rng, uint64_t row, size_t rows,
                const fc_card *cards, int count, int top, fc_card *out);
/* Writes the hands of `rows` deals from `row` on. */
int fc_deals(fc_backend backend, const fc_rng *rng, uint64_t row, size_t rows, fc_hand deck,
             const uint8_t *sizes, int hands, fc_hand *out);

/* Card lists --------------------------------------------------------------------------------- */

enum fc_list_flag { FC_IS_READ_ONLY = 1, FC_IS_UNIQUE = 2, FC_IS_SORTED = 4 };

/* Wherever a function takes an index, a negative one counts from the end. */
typedef struct {
    fc_card *cards;
    int length, capacity;
    uint32_t flags;
    uint32_t persistent, ephemeral; /* the user's flags; a change of cards clears the ephemeral */
} fc_list;

int fc_list_init(fc_list *list, fc_card *storage, int capacity);

void fc_list_set_read_only(fc_list *list, bool on);
int fc_list_set_unique(fc_list *list, bool on);
int fc_list_set_flag(fc_list *list, uint32_t mask, bool ephemeral, bool on);
bool fc_list_has_flag(const fc_list *list, uint32_t mask, bool ephemeral);

int fc_list_get(const fc_list *list, int index);
int fc_list_index(const fc_list *list, fc_card card);
int fc_list_count(const fc_list *list, fc_card card);
/* Two unique lists are equal if they hold the same cards. Other lists must also have the same
 * order. A unique list never equals a non-unique one. */
bool fc_list_equal(const fc_list *a, const fc_list *b);
uint32_t fc_list_hash(const fc_list *list);

/* Each of these three returns the card that left the list. */
int fc_list_replace(fc_list *list, int index, fc_card card);
int fc_list_pop(fc_list *list, int index);
int fc_list_pop_random(fc_list *list, fc_rng *rng);

int fc_list_append(fc_list *list, fc_card card);
int fc_list_insert(fc_list *list, int index, fc_card card);
int fc_list_extend(fc_list *list, const fc_card *cards, int count);
int fc_list_remove(fc_list *list, fc_card card);
/* Moves the last `count` cards to `out`, top first. */
int fc_list_deal(fc_list *list, int count, fc_card *out);
int fc_list_truncate(fc_list *list, int length);
int fc_list_clear(fc_list *list);
int fc_list_copy_from(fc_list *list, const fc_card *cards, int count);
/* Overwrites with `count` cards, starting the deck again as often as needed. */
int fc_list_fill(fc_list *list, int count, fc_hand deck);
int fc_list_fill_shuffled(fc_list *list, const fc_card *cards, int count, fc_rng *rng);
int fc_list_reverse(fc_list *list);
/* By rank, then suit. */
int fc_list_sort(fc_list *list);

typedef enum { FC_FISHER_YATES, FC_BY_DRAW, FC_BY_SORT } fc_method;

/* Only FC_BY_SORT uses `keys`, as scratch space for one key for each card. */
int fc_list_shuffle(fc_list *list, fc_rng *rng, fc_method method, uint64_t *keys);

/* For hot loops: these check no bounds, and neither read nor clear any flag. */
static inline fc_card fc_list_get_unchecked(const fc_list *list, int i) { return list->cards[i]; }
static inline void fc_list_set_unchecked(fc_list *list, int i, fc_card card) {
    list->cards[i] = card;
}
static inline void fc_list_append_unchecked(fc_list *list, fc_card card) {
    list->cards[list->length++] = card;
}
static inline fc_card fc_list_pop_unchecked(fc_list *list) { return list->cards[--list->length]; }

#ifdef __cplusplus
}
#endif
#endif
