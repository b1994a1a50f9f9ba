/* Work done ahead, for the calls that take one row or one word at a time.
 *
 * A row's cards depend only on the key and the row's number, so a vector can make the next rows
 * early without changing any card. docs/internals/kernels.md says when that is done. */
#ifndef FC_AHEAD_H
#define FC_AHEAD_H

#include "backends.h"
#include "bits.h"

#include <string.h>

/* Copies one block out of a batch. */
FC_INLINE void fc_block_of_batch(const fc_batch *batch, size_t which,
                                 uint32_t out[FC_BLOCK_WORDS]) {
    FC_UNROLL
    for (int i = 0; i < FC_BLOCK_WORDS; i++)
        out[i] = batch->words[i][which];
}

/* Takes the generator's next row, writes its first block, and returns its number. */
uint64_t fc_take_row(fc_rng *rng, uint32_t out[FC_BLOCK_WORDS]);

/* Fills the generator's buffer with the block that holds its next single word. */
void fc_refill_buffer(fc_rng *rng);

/* These two do the work of fc_shuffle and fc_deal from a result made ahead. If there is none, they
 * take no row and return false. They trust their arguments. */
bool fc_shuffle_from_ahead(fc_rng *rng, fc_card *cards, int count);
bool fc_deal_from_ahead(fc_rng *rng, fc_hand deck, const uint8_t *sizes, int hands, fc_hand *out);

#endif
