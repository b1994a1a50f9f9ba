/* The dice are exact: at a width of 16 bits, every word is tried. */
#define FC_WORD_BITS 16
#include "check.h"
#include "dice.h"

#include <string.h>

/* Checks that every outcome of so many dice comes from equally many fair words. */
static void check_every_word(uint32_t sides, uint32_t dice) {
    static uint32_t counts[FC_WORD_VALUES];
    uint32_t product = fc_product(sides, dice);
    memset(counts, 0, sizeof counts);
    for (uint32_t start = 0; start < FC_WORD_VALUES; start++) {
        uint32_t word = start, outcome = 0;
        for (uint32_t i = 0; i < dice; i++)
            outcome = outcome * (sides - i) + fc_roll(&word, sides - i);
        counts[outcome] += fc_is_fair(start, product);
    }
    for (uint32_t outcome = 0; outcome < product; outcome++)
        CHECK(counts[outcome] == FC_WORD_VALUES / product);
}

int main(void) {
    for (uint32_t sides = 1; sides <= FC_WORD_VALUES; sides += 1 + sides / 64)
        check_every_word(sides, 1);
    for (uint32_t dice = 2; dice <= 4; dice++)
        for (uint32_t sides = dice; fc_product(sides, dice) <= FC_WORD_VALUES; sides++)
            check_every_word(sides, dice);
    /* The lane kernels rely on this bound to spot the words that might be rejected. */
    for (uint32_t sides = 2; sides <= FC_MAX_CARDS; sides++)
        CHECK(fc_product(sides, fc_dice_in_word(sides)) <= FC_MAX_PRODUCT);
    puts("the dice are exact");
    return 0;
}
