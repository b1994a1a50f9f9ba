/* Exact dice from the words of one row.
 *
 * A die is the high part of word * sides, and the low part rolls the next die. The dice of one word
 * are the digits of a single draw below the product of their sides, so one rejection test keeps all
 * of them exact (Brackett-Rozinsky and Lemire, arXiv:2408.06213). */
#ifndef FC_DICE_H
#define FC_DICE_H

#include "bits.h"
#include "chacha.h"

/* The tests narrow the word, to try every value of it. */
#ifndef FC_WORD_BITS
#define FC_WORD_BITS 32
#endif
#define FC_WORD_VALUES (UINT64_C(1) << FC_WORD_BITS)

/* The most sides with which two, three or four dice share a word. These keep the product under
 * FC_MAX_PRODUCT, so that rejections are rare, and fit the dice for 54 cards in one block. */
enum { FC_TWO_DICE = 512, FC_THREE_DICE = 64, FC_FOUR_DICE = 24, FC_MAX_PRODUCT = 1 << 18 };

/* Rejecting the 2^32 mod `bound` smallest low parts leaves equally many words for each result. */
FC_INLINE bool fc_is_fair(uint32_t word, uint64_t bound) {
    uint64_t low = word * bound % FC_WORD_VALUES;
    return !FC_UNLIKELY(low < bound) || low >= FC_WORD_VALUES % bound;
}

FC_INLINE uint32_t fc_roll(uint32_t *word, uint64_t sides) {
    uint64_t scaled = *word * sides;
    *word = (uint32_t)(scaled % FC_WORD_VALUES);
    return (uint32_t)(scaled / FC_WORD_VALUES);
}

/* How many of the dice with `sides`, `sides` - 1, ... 2 sides share the next word. */
FC_INLINE uint32_t fc_dice_in_word(uint32_t sides) {
    uint32_t dice =
        1u + (sides <= FC_TWO_DICE) + (sides <= FC_THREE_DICE) + (sides <= FC_FOUR_DICE);
    return dice < sides ? dice : sides - 1;
}

/* sides * (sides - 1) * ..., for up to four dice. */
FC_INLINE uint32_t fc_product(uint32_t sides, uint32_t dice) {
    return sides * (dice > 1 ? sides - 1 : 1) * (dice > 2 ? sides - 2 : 1) *
           (dice > 3 ? sides - 3 : 1);
}

/* The words of one row. `block` starts as its first block, and is written over by later ones. */
typedef struct {
    const fc_rng *rng;
    uint64_t number;
    uint32_t *block;
    uint32_t used, spares_used;
} fc_row;

/* The first blocks of the rows from `row` on. Several at once let the compiler use vectors. */
enum { FC_BATCH = 8 };
void fc_first_blocks(const fc_rng *rng, uint64_t row, size_t rows, uint32_t blocks[FC_BATCH][16]);

FC_INLINE fc_row fc_row_open(const fc_rng *rng, uint64_t number, uint32_t block[16]) {
    fc_rng_block(rng, 0, FC_ROW_WORDS, number, block);
    return (fc_row){rng, number, block, 0, 0};
}

/* Row `first` + `r`, for a loop that takes each r below `rows` in turn. */
FC_INLINE fc_row fc_row_of_batch(const fc_rng *rng, uint64_t first, size_t r, size_t rows,
                                 uint32_t blocks[FC_BATCH][16]) {
    if (r % FC_BATCH == 0)
        fc_first_blocks(rng, first + r, rows - r, blocks);
    return (fc_row){rng, first + r, blocks[r % FC_BATCH], 0, 0};
}

FC_INLINE uint32_t fc_row_word(fc_row *row) {
    uint32_t at = row->used++;
    if (FC_UNLIKELY(at % 16 == 0 && at > 0))
        fc_rng_block(row->rng, at / 16, FC_ROW_WORDS, row->number, row->block);
    return row->block[at % 16];
}

/* A rejected word is replaced from the row's spares, so that no later word moves. */
FC_INLINE uint32_t fc_row_fair_word(fc_row *row, uint32_t product) {
    uint32_t word = fc_row_word(row), spares[16];
    while (!fc_is_fair(word, product)) {
        fc_rng_block(row->rng, row->spares_used / 16, FC_SPARE_WORDS, row->number, spares);
        word = spares[row->spares_used++ % 16];
    }
    return word;
}

typedef void fc_step(void *context, uint32_t sides, uint32_t die);

FC_INLINE uint32_t fc_roll_word(fc_row *row, uint32_t sides, uint32_t dice, fc_step *step,
                                void *context) {
    uint32_t word = fc_row_fair_word(row, fc_product(sides, dice));
    for (uint32_t i = 0; i < dice; i++)
        step(context, sides - i, fc_roll(&word, sides - i));
    return sides - dice;
}

/* Runs `step` for each die of a row, from `sides` sides down. It stops after the word that leaves
 * at most `rest` cards, or one, undecided. The loops for 3 and 4 dice are there to be unrolled. */
FC_INLINE void fc_each_die(fc_row row, uint32_t sides, uint32_t rest, fc_step *step,
                           void *context) {
    while (sides > rest && sides > FC_THREE_DICE)
        sides = fc_roll_word(&row, sides, fc_dice_in_word(sides), step, context);
    while (sides > rest && sides > FC_FOUR_DICE)
        sides = fc_roll_word(&row, sides, 3, step, context);
    while (sides > rest && sides > 4)
        sides = fc_roll_word(&row, sides, 4, step, context);
    if (sides > rest && sides > 1)
        fc_roll_word(&row, sides, sides - 1, step, context);
}

#endif
