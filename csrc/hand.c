/* Hands: counting, selecting and converting. */
#include "bits.h"
#include "fastcards.h"

int fc_hand_count(fc_hand hand) { return fc_popcount(hand); }

/* Which byte is the first to exceed `limit`. One must, and all must be under 128. */
static int first_byte_above(uint64_t bytes, int limit) {
    /* Adding 127 - limit sets a byte's top bit exactly if the byte exceeds the limit. */
    uint64_t top_bits = (bytes + (uint64_t)(127 - limit) * FC_EACH_BYTE) & (0x80 * FC_EACH_BYTE);
    return fc_lowest(top_bits) / 8;
}

/* In byte i, the number of set bits among bits 0 to i of `byte`. */
static uint64_t running_counts_of_bits(unsigned byte) {
    uint64_t bit_i_in_byte_i = (byte * FC_EACH_BYTE) & UINT64_C(0x8040201008040201);
    uint64_t one_if_set = ((bit_i_in_byte_i + 0x7f * FC_EACH_BYTE) >> 7) & FC_EACH_BYTE;
    return one_if_set * FC_EACH_BYTE;
}

/* Finds the card's byte, and then its bit. The index is often random, so a loop that skipped cards
 * would end at a point that the processor could not predict. */
int fc_hand_get(fc_hand hand, int index) {
    int count = fc_popcount(hand);
    if (index < -count || index >= count)
        return FC_BAD_INDEX;
    int skip = index < 0 ? index + count : index;
    uint64_t cards_through_byte = fc_running_counts(hand);
    int byte = first_byte_above(cards_through_byte, skip);
    int cards_in_earlier_bytes = (int)fc_byte_of(cards_through_byte << 8, byte);
    uint64_t cards_through_bit = running_counts_of_bits(fc_byte_of(hand, byte));
    return 8 * byte + first_byte_above(cards_through_bit, skip - cards_in_earlier_bytes);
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
