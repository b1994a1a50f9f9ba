/* Deals, one row at a time.
 *
 * Hands need no permutation. Each card, lowest first, rolls a die over the places still free, which
 * lie hand after hand with the undealt places last. It falls within the first h hands when the die
 * is below their total of free places. */
#include "dice.h"
#include "backends.h"

#include <string.h>

/* A batch of rows goes through the cards together, a byte of a 64-bit word for each row. */
_Static_assert(FC_BATCH == sizeof(uint64_t), "one byte a row");
#define EACH_ROW (UINT64_MAX / 255)

FC_INLINE void record_die(void *dice, uint32_t sides, uint32_t die) {
    ((uint8_t *)dice)[(sides - 1) % FC_CODES * FC_BATCH] = (uint8_t)die;
}

/* Writes, for each row, the cards that fall within the first `places` places. */
static void within(fc_hand deck, const uint64_t *dice, int places, fc_hand hands[FC_BATCH]) {
    int sides = fc_popcount(deck);
    /* With 127 added, the top bit of free places minus die says that the die is the smaller. */
    uint64_t free_places = (uint64_t)(places + 127) * EACH_ROW;
    uint8_t bytes[8][FC_BATCH];
    for (int b = 0; b < 8; b++) {
        uint64_t byte = 0;
        for (unsigned cards = deck >> 8 * b & 255; cards; cards &= cards - 1) {
            uint64_t falls = (free_places - dice[--sides]) >> 7 & EACH_ROW;
            free_places -= falls;
            byte |= falls << fc_lowest(cards);
        }
        memcpy(bytes[b], &byte, sizeof byte);
    }
    for (int r = 0; r < FC_BATCH; r++) {
        hands[r] = 0;
        for (int b = 0; b < 8; b++)
            hands[r] |= (fc_hand)bytes[b][r] << 8 * b;
    }
}

void fc_deals_portable(const fc_rng *rng, uint64_t row, size_t rows, fc_hand deck,
                       const uint8_t *sizes, int hands, fc_hand *out) {
    fc_record_kernel("portable");
    int count = fc_popcount(deck);
    uint32_t blocks[FC_BATCH][16];
    uint64_t dice[FC_CODES] = {0};
    for (size_t done = 0; done < rows; done += FC_BATCH) {
        size_t batch = rows - done < FC_BATCH ? rows - done : FC_BATCH;
        for (size_t r = 0; r < batch; r++)
            fc_each_die(fc_row_of_batch(rng, row + done, r, batch, blocks), (uint32_t)count, 0,
                        record_die, (uint8_t *)dice + r);
        fc_hand before[FC_BATCH] = {0}, after[FC_BATCH];
        for (int h = 0, places = 0; h < hands; h++) {
            places += sizes[h];
            if (places < count)
                within(deck, dice, places, after);
            for (size_t r = 0; r < batch; r++) {
                fc_hand dealt = places < count ? after[r] : deck;
                out[(done + r) * hands + h] = dealt ^ before[r];
                before[r] = dealt;
            }
        }
    }
}

int fc_deal(fc_rng *rng, fc_hand deck, const uint8_t *sizes, int hands, fc_hand *out) {
    int status = fc_deals(FC_PORTABLE, rng, rng->row, 1, deck, sizes, hands, out);
    rng->row += status == FC_OK;
    return status;
}

fc_hand fc_random_subset(fc_rng *rng, fc_hand hand) {
    uint32_t words[16];
    fc_rng_block(rng, 0, FC_ROW_WORDS, rng->row++, words);
    return hand & ((fc_hand)words[1] << 32 | words[0]);
}
