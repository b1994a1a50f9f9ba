/* Playing cards: following suit, taking a trick, and play at random.
 *
 * Arguments are trusted, except by the functions that check them. */
#ifndef FC_TRICKS_H
#define FC_TRICKS_H

#include "../backends.h"
#include "../bits.h"

/* The cards that follow each other make a group. A plain suit's group is its number. */
enum { FC_TRUMPS = 4, FC_GROUPS };

/* Loops have a copy for this many seats, in which the compiler unrolls each trick. */
enum { FC_USUAL_SEATS = 4 };

/* In place of a code: no card has been led, or there is none to choose. */
enum { FC_NO_CARD = 255 };

/* An Order, whose wrapper has worked out every rule as a table */
typedef struct {
    fc_hand group_masks[FC_GROUPS];
    uint8_t groups[FC_CODES]; /* FC_GROUPS or more for a card that has no place in the order */
    uint8_t places_by_rank[FC_CODES], places_by_suit[FC_CODES];
} fc_order;

/* The cards that have a place in the order. */
FC_INLINE fc_hand fc_ranked_cards(const fc_order *order) {
    fc_hand ranked = 0;
    for (int group = 0; group < FC_GROUPS; group++)
        ranked |= order->group_masks[group];
    return ranked;
}

/* Whether `code`, which may be any byte, is a card with a place in the order. */
FC_INLINE bool fc_is_ranked(const fc_order *order, fc_card code) {
    return code < FC_CODES && order->groups[code] < FC_GROUPS;
}

/* The cards that follow `led`, or else the whole hand. */
FC_INLINE fc_hand fc_playable(const fc_order *order, fc_hand hand, fc_card led) {
    fc_hand following = hand & order->group_masks[order->groups[led]];
    return following | (hand & (0 - (fc_hand)!following)); /* A branch would be mispredicted. */
}

/* The index of the card that takes a trick of 1 to FC_MAX_HANDS cards. */
FC_INLINE int fc_winner(const fc_order *order, const fc_card *trick, int count) {
    /* A score is a card's place and then its earliness, so the best score holds the index too. */
    enum { LAST = FC_MAX_HANDS - 1 };
    fc_hand can_win = order->group_masks[order->groups[trick[0]]] | order->group_masks[FC_TRUMPS];
    int best = 0;
    for (int i = 0; i < count; i++) {
        int score = order->places_by_rank[trick[i]] * FC_MAX_HANDS + LAST - i;
        best = fc_max(best, score & -(int)(can_win >> trick[i] & 1));
    }
    return LAST - (best & LAST);
}

/* These two check their cards, and return the number of rows before the first bad one. */

/* A card led may be FC_NO_CARD. */
size_t fc_playable_many(const fc_order *order, const fc_hand *hands, const fc_card *led,
                        size_t rows, fc_hand *out);
size_t fc_winner_many(const fc_order *order, const fc_card *tricks, size_t rows, int count,
                      uint8_t *out);

/* Games in play. Each has a hand for each seat, the seat that leads or has led to this trick, and
 * the cards played to it. There are 1 to FC_MAX_HANDS seats, and `played` is at most `seats`. */
typedef struct {
    const fc_hand *hands;
    const uint8_t *leaders;
    const fc_card *tricks;
    int seats, played;
} fc_positions;

/* Whether a game can be played out: each card has a place in the order and is there once, and all
 * the hands will be of one size when this trick is over. */
bool fc_is_position(const fc_order *order, const fc_positions *games, size_t game);

/* Plays out the games from `start` to `stop`, and writes the cards that each seat wins to the same
 * rows of `won`. Game g uses row `first_row` + g.
 *
 * FROZEN: docs/stream.md gives the rule. */
typedef void fc_playouts_kernel(const fc_order *order, const fc_positions *games, size_t start,
                                size_t stop, const fc_rng *rng, uint64_t first_row, fc_hand *won);
FC_DECLARE_KERNELS(fc_playouts);

/* Chooses a card of each hand, by single words. An empty hand gives FC_NO_CARD, and takes none. */
typedef void fc_choices_kernel(fc_rng *rng, const fc_hand *hands, size_t count, fc_card *out);
FC_DECLARE_KERNELS(fc_choices);

#endif
