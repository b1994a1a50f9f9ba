/* The central question inside C, where no call overhead hides the answer. */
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
