/* Deals, in plain C.
 *
 * A deal needs no shuffle. There is one place for each card: first those of hand 0, then those of
 * hand 1, and so on, with the places of undealt cards last. Each card, lowest first, rolls a die
 * to choose among the places that are still free.
 *
 * No list of places is kept. A hand's boundary is the end of its places, and a card lands before a
 * boundary if its die is below the number of free places there; that number then falls by one.
 * A hand is the cards that land before its boundary, less those before the previous boundary.
 *
 * docs/internals/kernels.md has a worked example. */
#include "unrolled.h"

#include "dice.h"
#include "backends.h"

#include <string.h>

/* A batch of rows goes through the cards together, a byte of a 64-bit word for each row. */
_Static_assert(FC_BATCH == sizeof(uint64_t), "one byte a row");

/* Stores a die in one row's byte of dice[sides - 1]. `row_byte` is that row's byte of dice[0].
 * The remainder changes nothing, but shows the compiler that the store is within bounds. */
FC_INLINE void record_die(void *row_byte, uint32_t sides, uint32_t die) {
    uint8_t *bytes = row_byte;
    bytes[(sides - 1) % FC_CODES * FC_BATCH] = (uint8_t)die;
}

/* Takes the cards through eight lanes at once. A lane is one byte of `boundaries` and of each of
 * the `dice`. For each of the first `lanes`, writes the mask of the cards that land before its
 * boundary. */
FC_INLINE void cards_before(fc_hand deck, const uint64_t *dice, uint64_t boundaries, int lanes,
                            fc_hand masks[FC_BATCH]) {
    /* Each byte holds its lane's free places plus 127. Subtracting a die then leaves the byte's top
     * bit set exactly if the die is below the free places, and never borrows from the next byte. */
    enum { BIAS = 127, TOP_BIT = 7 };
    uint64_t free_places = boundaries + BIAS * FC_EACH_BYTE;
    int sides = fc_popcount(deck);
    uint8_t mask_bytes[FC_MASK_BYTES][FC_BATCH];
    for (int byte = 0; byte < FC_MASK_BYTES; byte++) {
        uint64_t landed = 0;
        for (unsigned cards = fc_byte_of(deck, byte); cards; cards &= cards - 1, sides--) {
            uint64_t one_if_lands = ((free_places - dice[sides - 1]) >> TOP_BIT) & FC_EACH_BYTE;
            free_places -= one_if_lands;
            landed |= one_if_lands << fc_lowest(cards);
        }
        memcpy(mask_bytes[byte], &landed, sizeof landed);
    }
    for (int lane = 0; lane < lanes; lane++) {
        masks[lane] = 0;
        for (int byte = 0; byte < FC_MASK_BYTES; byte++)
            masks[lane] |= (fc_hand)mask_bytes[byte][lane] << (8 * byte);
    }
}

void fc_deals_portable(const fc_rng *rng, uint64_t row, size_t rows, fc_hand deck,
                       const uint8_t *sizes, int hands, fc_hand *out) {
    fc_record_kernel("portable");
    int count = fc_popcount(deck);
    uint32_t blocks[FC_BATCH][FC_BLOCK_WORDS];
    uint64_t dice[FC_CODES] = {0}; /* dice[0], the last card's die, has one side and stays 0 */
    for (size_t done = 0; done < rows; done += FC_BATCH) {
        size_t batch = rows - done < FC_BATCH ? rows - done : FC_BATCH;
        for (size_t r = 0; r < batch; r++) {
            fc_row reader = fc_row_of_batch(rng, row + done, r, batch, blocks);
            fc_each_die(reader, (uint32_t)count, 0, record_die, (uint8_t *)dice + r);
        }
        fc_hand in_earlier_hands[FC_BATCH] = {0}, landed[FC_BATCH];
        for (int hand = 0, boundary = 0; hand < hands; hand++) {
            boundary += sizes[hand];
            bool takes_the_rest = boundary >= count;
            if (!takes_the_rest)
                cards_before(deck, dice, (uint64_t)boundary * FC_EACH_BYTE, FC_BATCH, landed);
            for (size_t r = 0; r < batch; r++) {
                fc_hand dealt_so_far = takes_the_rest ? deck : landed[r];
                out[(done + r) * hands + hand] = dealt_so_far ^ in_earlier_hands[r];
                in_earlier_hands[r] = dealt_so_far;
            }
        }
    }
}

void fc_deal_series_portable(const fc_rng *rng, const uint64_t *firsts, size_t series,
                             size_t length, fc_hand deck, const uint8_t *sizes, int hands,
                             fc_hand *out) {
    for (size_t s = 0; s < series; s++, out += length * (size_t)hands)
        fc_deals_portable(rng, firsts[s], length, deck, sizes, hands, out);
}

/* One deal at a time --------------------------------------------------------------------------- */

typedef struct {
    fc_hand waiting;      /* the cards that have not yet rolled */
    fc_hand landed;       /* those that have landed in the hand */
    uint32_t free_places; /* in the hand */
} one_hand;

/* Lets the lowest waiting card choose its place, with no branch that depends on the die. */
FC_INLINE void place_card(void *context, uint32_t sides, uint32_t die) {
    (void)sides;
    one_hand *hand = context;
    fc_hand later_cards = fc_without_lowest(hand->waiting);
    fc_hand all_ones_if_lands = 0 - (fc_hand)(die < hand->free_places);
    hand->landed |= (hand->waiting ^ later_cards) & all_ones_if_lands;
    hand->free_places -= die < hand->free_places;
    hand->waiting = later_cards;
}

static fc_hand deal_one_hand(fc_rng *rng, fc_hand deck, uint32_t size) {
    uint32_t block[FC_BLOCK_WORDS];
    one_hand hand = {.waiting = deck, .free_places = size};
    fc_each_die(fc_row_take(rng, block), (uint32_t)fc_popcount(deck), 0, place_card, &hand);
    place_card(&hand, 1, 0); /* the last card's die has one side */
    return hand.landed;
}

/* Stores a die in every byte of dice[sides - 1]. The remainder is as in record_die. */
FC_INLINE void record_die_in_all_lanes(void *dice, uint32_t sides, uint32_t die) {
    ((uint64_t *)dice)[(sides - 1) % FC_CODES] = die * FC_EACH_BYTE;
}

/* A word with 1 in one lane. Lanes are in the order of memory, whatever the byte order. */
static uint64_t one_in_lane(int lane) {
    static const uint8_t one_among_zeros[2 * FC_BATCH] = {[FC_BATCH] = 1};
    uint64_t word;
    memcpy(&word, one_among_zeros + FC_BATCH - lane, sizeof word);
    return word;
}

/* With only one row, the lanes hold the boundaries of eight hands, and all have the same dice. */
static void deal_hands(fc_rng *rng, fc_hand deck, const uint8_t *sizes, int hands, fc_hand *out) {
    uint32_t block[FC_BLOCK_WORDS];
    uint64_t dice[FC_CODES];
    dice[0] = 0; /* the last card's die has one side */
    fc_each_die_of_deck(fc_row_take(rng, block), fc_popcount(deck), record_die_in_all_lanes, dice);

    fc_hand in_earlier_hands = 0, landed[FC_BATCH];
    uint8_t boundary = 0;
    for (int first = 0; first < hands; first += FC_BATCH) {
        int lanes = fc_min(hands - first, FC_BATCH);
        uint64_t boundaries = 0;
        for (int lane = 0; lane < lanes; lane++) {
            boundary += sizes[first + lane];
            boundaries |= boundary * one_in_lane(lane);
        }
        cards_before(deck, dice, boundaries, lanes, landed);
        for (int lane = 0; lane < lanes; lane++) {
            out[first + lane] = landed[lane] ^ in_earlier_hands;
            in_earlier_hands = landed[lane];
        }
    }
}

int fc_deal(fc_rng *rng, fc_hand deck, const uint8_t *sizes, int hands, fc_hand *out) {
    int status = fc_check_deal(deck, sizes, hands);
    if (status < 0 || fc_deal_from_ahead(rng, deck, sizes, hands, out))
        return status;
    if (hands == 1)
        out[0] = deal_one_hand(rng, deck, sizes[0]);
    else
        deal_hands(rng, deck, sizes, hands, out);
    return FC_OK;
}

fc_hand fc_random_subset(fc_rng *rng, fc_hand hand) {
    uint32_t words[FC_BLOCK_WORDS];
    fc_take_row(rng, words);
    return hand & ((fc_hand)words[1] << 32 | words[0]);
}
