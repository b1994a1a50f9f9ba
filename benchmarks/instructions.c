/* Does one job on one backend, for instructions.py to count: `instructions JOB BACKEND ROWS`. */
#include "fastcards.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_ROWS = 512, PACK = 52 };

int main(int count, char **arguments) {
    static fc_card pack[PACK], orders[MAX_ROWS * PACK];
    static fc_hand hands[MAX_ROWS * 4];
    const uint8_t key[32] = {1}, sizes[4] = {13, 13, 13, 13};
    if (count != 4 || atoi(arguments[3]) > MAX_ROWS)
        return 1;
    fc_backend backend = (fc_backend)atoi(arguments[2]);
    size_t rows = (size_t)atoi(arguments[3]);
    fc_rng rng;
    fc_rng_init(&rng, key, 8);
    fc_hand_to_cards(FC_STANDARD, pack);
    if (strcmp(arguments[1], "deals") == 0)
        return fc_deals(backend, &rng, 0, rows, FC_STANDARD, sizes, 4, hands);
    return fc_shuffles(backend, &rng, 0, rows, pack, PACK, PACK, orders);
}
