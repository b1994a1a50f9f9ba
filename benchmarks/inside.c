/* Single calls inside C, where no call overhead hides the answer. */
#include "fastcards.h"

static int deal_often(int times, int packs, int dealt, bool shuffle_first) {
    fc_card built[8 * 52], storage[8 * 52];
    fc_list list;
    fc_rng rng;
    int sum = 0;
    fc_rng_init(&rng, (const uint8_t[32]){1}, 8);
    fc_list_init(&list, built, 52 * packs);
    fc_list_fill(&list, 52 * packs, FC_STANDARD);
    fc_list_init(&list, storage, 52 * packs);
    while (times--) {
        if (shuffle_first)
            fc_list_fill_shuffled(&list, built, 52 * packs, &rng);
        else
            fc_list_copy_from(&list, built, 52 * packs);
        for (int i = 0; i < dealt; i++)
            sum ^= shuffle_first ? fc_list_pop(&list, -1) : fc_list_pop_random(&list, &rng);
    }
    return sum;
}

int shuffle_and_pop(int times, int packs, int dealt) {
    return deal_often(times, packs, dealt, true);
}

int pop_random(int times, int packs, int dealt) { return deal_often(times, packs, dealt, false); }

int shuffle_often(int times, int count) {
    static fc_card cards[FC_MAX_CARDS];
    fc_rng rng;
    fc_rng_init(&rng, (const uint8_t[32]){1}, 8);
    while (times--)
        fc_shuffle(&rng, cards, count);
    return cards[0];
}

int deal_four_hands_often(int times) {
    const uint8_t sizes[4] = {13, 13, 13, 13};
    fc_hand hands[4] = {0};
    fc_rng rng;
    fc_rng_init(&rng, (const uint8_t[32]){1}, 8);
    while (times--)
        fc_deal(&rng, FC_STANDARD, sizes, 4, hands);
    return fc_hand_get(hands[0], 0);
}

/* Takes turns, so that no whole shuffle or deal is made ahead. */
int shuffle_and_deal_often(int times) {
    const uint8_t sizes[4] = {13, 13, 13, 13};
    fc_hand hands[4] = {0};
    fc_card cards[52];
    fc_rng rng;
    fc_rng_init(&rng, (const uint8_t[32]){1}, 8);
    fc_hand_to_cards(FC_STANDARD, cards);
    while (times--) {
        fc_shuffle(&rng, cards, 52);
        fc_deal(&rng, FC_STANDARD, sizes, 4, hands);
    }
    return cards[0] + fc_hand_get(hands[0], 0);
}
