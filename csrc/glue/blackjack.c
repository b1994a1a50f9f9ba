/* Blackjack for Python. The wrapper has checked all arguments. */
#include "types.h"
#include "../blackjack/blackjack.h"

/* The running count of the cards that a shoe has dealt, without those that it burned. */
int py_blackjack_count_dealt(py_list *shoe, const char *tags) {
    lock(&shoe->lock);
    int dealt = shoe->tray.length - shoe->recipe.burn, count = 0;
    if (dealt > 0)
        count =
            fc_blackjack_count(shoe->tray.cards + shoe->recipe.burn, dealt, (const int8_t *)tags);
    unlock(&shoe->lock);
    return count;
}
