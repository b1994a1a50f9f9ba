/* Numbers the deals that differ by more than a renaming of suits. docs/api/combos.md has the order,
 * and _combos/layouts.py the terms and the method. */
#ifndef FC_SUIT_CLASSES_H
#define FC_SUIT_CLASSES_H

#include "../fastcards.h"

enum {
    FC_CLASS_HANDS = 4, /* at most */
    FC_CLASS_SUITS = 4,
    FC_CLASS_RANKS = 13,
    FC_RANK_SETS = 1 << FC_CLASS_RANKS,
    FC_MAX_SHAPES = 3 * 3 * 3 * 2, /* for hands of 2, 2, 2 and 1 */
    /* Suits of one shape have three cards each at most, and so fewer holdings than this. */
    FC_MAX_TIED_HOLDINGS = 2048
};

/* The fields of these two are those of the wrapper's Suit and Layout. */
typedef struct {
    uint8_t shape[FC_CLASS_HANDS];
    int later_ties;
    int64_t place_value;
} fc_layout_suit;

typedef struct {
    int64_t first;
    fc_layout_suit suits[FC_CLASS_SUITS];
} fc_layout;

typedef struct {
    int hands, sizes[FC_CLASS_HANDS], shapes, layout_count;
    const fc_layout *layouts;
    uint16_t
        layout_of[FC_MAX_SHAPES * FC_MAX_SHAPES * FC_MAX_SHAPES]; /* by the first three shapes */

    /* Sets of ranks, in order of their sizes and then of their bits */
    uint16_t sets[FC_RANK_SETS], first_of_size[FC_CLASS_RANKS + 2];
    struct {
        uint16_t size, number; /* among those of its size */
    } of_set[FC_RANK_SETS];

    uint32_t choose[FC_CLASS_RANKS + 1][FC_CLASS_RANKS + 1];
    /* By a suit's later ties and its holding's number: what the ties add to that number. */
    int64_t for_ties[FC_CLASS_SUITS][FC_MAX_TIED_HOLDINGS];
} fc_suit_classes;

/* `classes` must be zeroed, and must not outlive `layouts`. The sizes add up to seven at most. */
void fc_suit_classes_init(fc_suit_classes *classes, const int *sizes, int hands,
                          const fc_layout *layouts, int layout_count);
/* Writes the index of each deal. Returns the number of deals before the first that is none. */
size_t fc_suit_classes_index(const fc_suit_classes *classes, const fc_hand *deals, size_t count,
                             int64_t *out);
/* Writes the deal of each index, and the number of deals in its class. Either may be NULL. An index
 * out of range is taken as 0. */
void fc_suit_classes_get(const fc_suit_classes *classes, int64_t class_count,
                         const int64_t *indices, size_t count, fc_hand *deals, int64_t *weights);

#endif
