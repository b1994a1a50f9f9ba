/* Blackjack for Python. The wrapper has checked all arguments. */
#include "glue.h"
#include "../blackjack.h"

/* Counts the cards that a shoe has dealt, without those that it burned. */
py_count py_blackjack_count(py_list *shoe, const char *tags) {
    lock(&shoe->lock);
    py_count count = {.cards_left = shoe->list.length};
    int burned = shoe->recipe.burn, dealt = shoe->tray.length - burned;
    if (dealt > 0)
        count.running = fc_blackjack_count(shoe->tray.cards + burned, dealt, (const int8_t *)tags);
    unlock(&shoe->lock);
    return count;
}

static fc_dealer_chances_kernel *const CHANCES_KERNELS[] = FC_KERNEL_TABLE(fc_dealer_chances);

int py_dealer_chances(int backend, const fc_dealer_formula *formula, const int64_t *unseen,
                      const uint8_t *draws, size_t count, double *scratch, double *out) {
    if (!py_backend_supported(backend))
        return FC_BAD_ARGUMENT;
    CHANCES_KERNELS[backend](formula, unseen, draws, count, scratch, out);
    return FC_OK;
}
