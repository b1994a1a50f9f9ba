/* Exact dice from the words of one row.
 *
 * A die is the high part of word * sides, and the low part rolls the next die. The dice of one word
 * are the digits of a single draw below the product of their sides, so one rejection test keeps all
 * of them exact (Brackett-Rozinsky and Lemire, arXiv:2408.06213). */
#ifndef FC_DICE_H
#define FC_DICE_H

#include "ahead.h"

/* The tests narrow the word, to try every value of it. */
#ifndef FC_WORD_BITS
#define FC_WORD_BITS 32
#endif
#define FC_WORD_VALUES (UINT64_C(1) << FC_WORD_BITS)

/* FROZEN, like their copies in _core/backend/frozen.py: these shape seeded output.
 * They are the most sides with which two, three or four dice share a word. They keep rejections
 * rare, and fit the dice for 54 cards in one block. */
enum { FC_TWO_DICE = 512, FC_THREE_DICE = 64, FC_FOUR_DICE = 24 };

/* It follows that, for up to FC_MAX_CARDS cards, a word has at most this many dice, and the product
 * of their sides is at most this. */
enum { FC_MAX_DICE_PER_WORD = 4, FC_MAX_PRODUCT = 1 << 18 };

/* Whether `word` may be used for a draw below `bound`. Rejecting the 2^32 mod `bound` smallest low
 * parts leaves equally many words for each result. */
FC_INLINE bool fc_is_fair(uint32_t word, uint64_t bound) {
    uint64_t low = word * bound % FC_WORD_VALUES;
    /* The remainder is below `bound`, so the first test nearly always saves the division. */
    return !FC_UNLIKELY(low < bound) || low >= FC_WORD_VALUES % bound;
}

/* Returns a die below `sides`, and leaves in `word` the part that rolls the next die. */
FC_INLINE uint32_t fc_roll(uint32_t *word, uint64_t sides) {
    uint64_t scaled = *word * sides;
    *word = (uint32_t)(scaled % FC_WORD_VALUES);
    return (uint32_t)(scaled / FC_WORD_VALUES);
}

/* How many of the dice with `sides`, `sides` - 1, ... 2 sides share the next word. */
FC_INLINE uint32_t fc_dice_in_word(uint32_t sides) {
    uint32_t dice = 1;
    dice += sides <= FC_TWO_DICE;
    dice += sides <= FC_THREE_DICE;
    dice += sides <= FC_FOUR_DICE;
    return dice < sides ? dice : sides - 1; /* only sides - 1 dice are left to roll */
}

/* sides * (sides - 1) * ..., for up to four dice. */
FC_INLINE uint32_t fc_product(uint32_t sides, uint32_t dice) {
    return sides * (dice > 1 ? sides - 1 : 1) * (dice > 2 ? sides - 2 : 1) *
           (dice > 3 ? sides - 3 : 1);
}

/* A reader of the words of one row. */
typedef struct {
    const fc_rng *rng;
    uint64_t number;       /* which row */
    uint32_t *block;       /* the current block, in the caller's memory */
    uint32_t used;         /* row words read so far */
    uint32_t spares_used;  /* spare words read so far */
    const fc_batch *batch; /* if not NULL, it stands for `block`, and `used` counts within it */
    uint32_t next;         /* the batch's next word */
} fc_row;

/* Writes the first block of each of `rows` rows from `row` on, but of no more than FC_BATCH. */
void fc_first_blocks(const fc_rng *rng, uint64_t row, size_t rows,
                     uint32_t blocks[FC_BATCH][FC_BLOCK_WORDS]);

/* Starts to read row `number`. */
FC_INLINE fc_row fc_row_open(const fc_rng *rng, uint64_t number, uint32_t block[FC_BLOCK_WORDS]) {
    fc_rng_block(rng, 0, FC_ROW_WORDS, number, block);
    return (fc_row){.rng = rng, .number = number, .block = block};
}

/* Takes the generator's next row, and starts to read it. */
FC_INLINE fc_row fc_row_take(fc_rng *rng, uint32_t block[FC_BLOCK_WORDS]) {
    return (fc_row){.rng = rng, .number = fc_take_row(rng, block), .block = block};
}

/* Starts to read row `first` + `r`. Call it for each r below `rows` in turn, with the same
 * `blocks`: every FC_BATCH calls, it makes the first blocks of the next batch. */
FC_INLINE fc_row fc_row_of_batch(const fc_rng *rng, uint64_t first, size_t r, size_t rows,
                                 uint32_t blocks[FC_BATCH][FC_BLOCK_WORDS]) {
    if (r % FC_BATCH == 0)
        fc_first_blocks(rng, first + r, rows - r, blocks);
    return (fc_row){.rng = rng, .number = first + r, .block = blocks[r % FC_BATCH]};
}

/* Goes on to read from `batch`. Its words are fetched one step early, because some processors hold
 * back a read until they know where each earlier write goes, and here that depends on a die. */
FC_INLINE void fc_row_fetch(fc_row *row, const fc_batch *batch) {
    row->batch = batch;
    row->next = batch->words[row->used % FC_BLOCK_WORDS][row->used / FC_BLOCK_WORDS % FC_BATCH];
}

FC_INLINE uint32_t fc_row_word(fc_row *row) {
    uint32_t at = row->used++, word = row->next;
    if (row->batch) {
        fc_row_fetch(row, row->batch);
        return word;
    }
    if (FC_UNLIKELY(at % FC_BLOCK_WORDS == 0 && at > 0))
        fc_rng_block(row->rng, at / FC_BLOCK_WORDS, FC_ROW_WORDS, row->number, row->block);
    return row->block[at % FC_BLOCK_WORDS];
}

/* A rejected word is replaced from the row's spares, so that no later word moves. */
FC_INLINE uint32_t fc_fair_word(fc_row *row, uint32_t word, uint32_t product) {
    uint32_t spares[FC_BLOCK_WORDS];
    while (!fc_is_fair(word, product)) {
        uint32_t at = row->spares_used++;
        fc_rng_block(row->rng, at / FC_BLOCK_WORDS, FC_SPARE_WORDS, row->number, spares);
        word = spares[at % FC_BLOCK_WORDS];
    }
    return word;
}

FC_INLINE uint32_t fc_row_fair_word(fc_row *row, uint32_t product) {
    return fc_fair_word(row, fc_row_word(row), product);
}

/* What a shuffle or deal does with each die. `context` is its own data, such as the pile. */
typedef void fc_step(void *context, uint32_t sides, uint32_t die);

/* Runs `step` for the `dice` dice of the next word, and returns the next die's sides. */
FC_INLINE uint32_t fc_roll_word(fc_row *row, uint32_t sides, uint32_t dice, fc_step *step,
                                void *context) {
    uint32_t word = fc_row_fair_word(row, fc_product(sides, dice));
    for (uint32_t i = 0; i < dice; i++)
        step(context, sides - i, fc_roll(&word, sides - i));
    return sides - dice;
}

FC_INLINE bool fc_has_word(const fc_row *row) { return !row->batch || row->used < FC_BATCH_WORDS; }

/* Runs `step` for each die of a row, from `sides` sides down, and returns the next die's sides. It
 * stops after the word that leaves at most `rest` cards, or one, undecided, or that ends a batch.
 * Each loop states fc_dice_in_word as a constant, so that the compiler unrolls fc_roll_word. */
FC_INLINE uint32_t fc_roll_words(fc_row *row, uint32_t sides, uint32_t rest, fc_step *step,
                                 void *context) {
    while (FC_UNLIKELY(sides > rest && sides > FC_TWO_DICE && fc_has_word(row)))
        sides = fc_roll_word(row, sides, 1, step, context);
    while (sides > rest && sides > FC_THREE_DICE && fc_has_word(row))
        sides = fc_roll_word(row, sides, 2, step, context);
    while (sides > rest && sides > FC_FOUR_DICE && fc_has_word(row))
        sides = fc_roll_word(row, sides, 3, step, context);
    while (sides > rest && sides > FC_MAX_DICE_PER_WORD && fc_has_word(row))
        sides = fc_roll_word(row, sides, 4, step, context);
    if (sides > rest && sides > 1 && fc_has_word(row))
        sides = fc_roll_word(row, sides, sides - 1, step, context);
    return sides;
}

/* The same for a row that has just been opened. */
FC_INLINE void fc_each_die(fc_row row, uint32_t sides, uint32_t rest, fc_step *step,
                           void *context) {
    fc_roll_words(&row, sides, rest, step, context);
}

/* Runs `step` for the `dice` dice in the halves of a word from fc_roll_batch. */
FC_INLINE uint32_t fc_use_dice(uint32_t halves, uint32_t sides, uint32_t dice, fc_step *step,
                               void *context) {
    for (uint32_t i = 0; i < dice; i++)
        step(context, sides - i, (uint16_t)(halves >> 16 * i));
    return sides - dice;
}

/* fc_roll_words for a batch from fc_roll_batch, while its words have `dice` dice. */
FC_INLINE uint32_t fc_use_batch(fc_row *row, uint32_t sides, uint32_t rest, uint32_t dice,
                                fc_step *step, void *context) {
    while (sides > rest && fc_has_word(row)) {
        if (row->used % FC_BLOCK_WORDS != 0 || sides < rest + FC_BLOCK_WORDS * dice) {
            sides = fc_use_dice(fc_row_word(row), sides, dice, step, context);
            continue;
        }
        /* A whole block is unrolled, and fetched two steps early. */
        size_t block = row->used / FC_BLOCK_WORDS;
        uint32_t halves = row->next, next = row->batch->words[1][block];
        FC_UNROLL
        for (int i = 0; i < FC_BLOCK_WORDS; i++) {
            uint32_t after_next = row->batch->words[(i + 2) % FC_BLOCK_WORDS][block];
            sides = fc_use_dice(halves, sides, dice, step, context);
            halves = next;
            next = after_next;
        }
        row->used += FC_BLOCK_WORDS;
        fc_row_fetch(row, row->batch);
    }
    return sides;
}

enum { FC_PACK = 52 };

/* fc_each_die with blocks made in batches and dice rolled in lanes. `sides` must exceed FC_PACK. */
FC_INLINE void fc_each_die_of_shoe(const fc_rng *rng, uint64_t number, uint32_t sides,
                                   uint32_t rest, fc_step *step, void *context) {
    fc_batch words, rolled;
    fc_row row = {.rng = rng, .number = number};
    uint32_t block = 0, last_block[FC_BLOCK_WORDS];
    for (; sides > rest && sides > FC_PACK; block += FC_BATCH) {
        fc_make_batch(rng, block, FC_ROW_WORDS, number, FC_ALONG_ROW, &words);
        row.used = 0;
        if (fc_roll_batch(rng, &words, sides, &rolled)) {
            fc_row_fetch(&row, &rolled);
            sides = fc_use_batch(&row, sides, fc_max(rest, FC_TWO_DICE), 1, step, context);
            sides = fc_use_batch(&row, sides, fc_max(rest, FC_THREE_DICE), 2, step, context);
        }
        fc_row_fetch(&row, &words);
        sides = fc_roll_words(&row, sides, rest, step, context);
    }
    /* Any dice still wanted are in one block, which is quicker made alone. fc_row_word makes it,
     * since `used` is at the start of a block. */
    row.batch = NULL;
    row.block = last_block;
    row.used = block * FC_BLOCK_WORDS;
    fc_roll_words(&row, sides, rest, step, context);
}

/* Runs `step` for all the dice of a row. The usual case, one pack, is unrolled in full, which makes
 * every number of sides, and every product of them, a constant. */
FC_INLINE void fc_each_die_of_deck(fc_row row, int count, fc_step *step, void *context) {
    if (count != FC_PACK) {
        fc_each_die(row, (uint32_t)count, 0, step, context);
        return;
    }
    uint32_t sides = FC_PACK;
    FC_UNROLL
    for (int word = 0; word < FC_BLOCK_WORDS; word++)
        if (sides > 1)
            sides = fc_roll_word(&row, sides, fc_dice_in_word(sides), step, context);
}

#endif
