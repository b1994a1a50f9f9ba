/* Hands: counting, selecting and converting. */
#include "bits.h"
#include "fastcards.h"

int fc_hand_count(fc_hand hand) { return fc_popcount(hand); }

int fc_hand_get(fc_hand hand, int index) {
    int count = fc_popcount(hand);
    if (index < -count || index >= count)
        return FC_BAD_INDEX;
    for (int skip = index < 0 ? index + count : index; skip > 0; skip--)
        hand = fc_without_lowest(hand);
    return fc_lowest(hand);
}

int fc_hand_to_cards(fc_hand hand, fc_card *out) {
    int count = 0;
    for (; hand; hand = fc_without_lowest(hand))
        out[count++] = (fc_card)fc_lowest(hand);
    return count;
}

int fc_hand_from_cards(const fc_card *cards, int count, fc_hand *out) {
    fc_hand hand = 0;
    for (int i = 0; i < count; i++) {
        if (cards[i] >= FC_CODES)
            return FC_BAD_ARGUMENT;
        if (fc_hand_has(hand, cards[i]))
            return FC_DUPLICATE;
        hand |= fc_hand_of(cards[i]);
    }
    *out = hand;
    return FC_OK;
}
