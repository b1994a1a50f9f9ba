/* The rules of tricks for many games at once, with the checks of their cards. */
#include "tricks.h"

/* Each item of an array is read once, since another thread may be writing to it. */

size_t fc_playable_many(const fc_order *order, const fc_hand *hands, const fc_card *led,
                        size_t rows, fc_hand *out) {
    fc_hand strangers = ~fc_ranked_cards(order);
    for (size_t r = 0; r < rows; r++) {
        fc_hand hand = hands[r];
        fc_card card = led[r];
        if (hand & strangers || !(card == FC_NO_CARD || fc_is_ranked(order, card)))
            return r;
        out[r] = card == FC_NO_CARD ? hand : fc_playable(order, hand, card);
    }
    return rows;
}

FC_INLINE size_t find_winners(const fc_order *order, const fc_card *tricks, size_t rows, int count,
                              uint8_t *out) {
    fc_card trick[FC_MAX_HANDS] = {0};
    for (size_t r = 0; r < rows; r++) {
        for (int i = 0; i < count; i++) {
            trick[i] = *tricks++;
            if (!fc_is_ranked(order, trick[i]))
                return r;
        }
        out[r] = (uint8_t)fc_winner(order, trick, count);
    }
    return rows;
}

size_t fc_winner_many(const fc_order *order, const fc_card *tricks, size_t rows, int count,
                      uint8_t *out) {
    return count == FC_USUAL_SEATS ? find_winners(order, tricks, rows, FC_USUAL_SEATS, out)
                                   : find_winners(order, tricks, rows, count, out);
}

bool fc_is_position(const fc_order *order, const fc_positions *games, size_t game) {
    const fc_hand *hands = games->hands + game * games->seats;
    const fc_card *trick = games->tricks + game * games->played;
    fc_hand unseen = fc_ranked_cards(order);
    int seat = games->leaders[game], tricks_left = 0;
    if (seat >= games->seats)
        return false;
    for (int turn = 0; turn < games->seats; turn++) {
        fc_hand before_trick = hands[seat];
        if (turn < games->played) {
            if (trick[turn] >= FC_CODES || fc_hand_has(before_trick, trick[turn]))
                return false;
            before_trick |= fc_hand_of(trick[turn]);
        }
        int size = fc_popcount(before_trick);
        if (before_trick & ~unseen || (turn > 0 && size != tricks_left))
            return false;
        unseen ^= before_trick;
        tricks_left = size;
        seat = seat + 1 < games->seats ? seat + 1 : 0;
    }
    return true;
}
