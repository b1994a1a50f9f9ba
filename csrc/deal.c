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

/* Writes, for each row, the mask of the cards that land in the first `boundary` places. */
static void cards_before(fc_hand deck, const uint64_t *dice, int boundary,
                         fc_hand masks[FC_BATCH]) {
    /* Each byte holds its row's free places plus 127. Subtracting a die then leaves the byte's top
     * bit set exactly if the die is below the free places, and never borrows from the next byte. */
    enum { BIAS = 127, TOP_BIT = 7 };
    uint64_t free_places = (uint64_t)(boundary + BIAS) * FC_EACH_BYTE;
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
    for (int r = 0; r < FC_BATCH; r++) {
        masks[r] = 0;
        for (int byte = 0; byte < FC_MASK_BYTES; byte++)
            masks[r] |= (fc_hand)mask_bytes[byte][r] << (8 * byte);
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
                cards_before(deck, dice, boundary, landed);
            for (size_t r = 0; r < batch; r++) {
                fc_hand dealt_so_far = takes_the_rest ? deck : landed[r];
                out[(done + r) * hands + hand] = dealt_so_far ^ in_earlier_hands[r];
                in_earlier_hands[r] = dealt_so_far;
            }
        }
    }
}

int fc_deal(fc_rng *rng, fc_hand deck, const uint8_t *sizes, int hands, fc_hand *out) {
    int status = fc_deals(FC_PORTABLE, rng, rng->row, 1, deck, sizes, hands, out);
    if (status == FC_OK)
        rng->row++;
    return status;
}

fc_hand fc_random_subset(fc_rng *rng, fc_hand hand) {
    uint32_t words[FC_BLOCK_WORDS];
    fc_rng_block(rng, 0, FC_ROW_WORDS, rng->row++, words);
    return hand & ((fc_hand)words[1] << 32 | words[0]);
}
