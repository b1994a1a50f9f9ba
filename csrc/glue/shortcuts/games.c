/* Where the games' shortcuts join the core's. Each game has its own in its glue/shortcuts.c. */
#include "shortcuts.h"

extern const shortcut_entry BLACKJACK_SHORTCUTS[], ORDER_SHORTCUTS[], POKER_SHORTCUTS[],
    REDEAL_SHORTCUTS[];

const shortcut_entry *const ALL_SHORTCUTS[] = {
    CARD_SHORTCUTS,     HAND_SHORTCUTS,  LIST_SHORTCUTS,   DECK_SHORTCUTS,
    ARGUMENT_SHORTCUTS, DEAL_SHORTCUTS,  POINTS_SHORTCUTS, BLACKJACK_SHORTCUTS,
    ORDER_SHORTCUTS,    POKER_SHORTCUTS, REDEAL_SHORTCUTS, NULL,
};
