/* The checked way in to the bulk kernels. */
#include "kernels.h"

fc_backend fc_best_backend(void) {
#if FC_X86
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt"))
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") ? FC_AVX512
                                                                                       : FC_AVX2;
#endif
    return FC_PORTABLE;
}

int fc_shuffles(fc_backend backend, const fc_rng *rng, uint64_t row, size_t rows,
                const fc_card *cards, int count, int top, fc_card *out) {
    if (backend > fc_best_backend() || count < 0 || count > FC_MAX_CARDS)
        return FC_BAD_ARGUMENT;
    if (top < 0 || top > count)
        return FC_BAD_INDEX;
    if (top > 0)
        FC_DISPATCH(backend, fc_shuffles)(rng, row, rows, cards, count, top, out);
    return FC_OK;
}

int fc_deals(fc_backend backend, const fc_rng *rng, uint64_t row, size_t rows, fc_hand deck,
             const uint8_t *sizes, int hands, fc_hand *out) {
    if (backend > fc_best_backend() || hands < 0 || hands > FC_MAX_HANDS)
        return FC_BAD_ARGUMENT;
    int wanted = 0;
    for (int h = 0; h < hands; h++)
        wanted += sizes[h];
    if (wanted > fc_hand_count(deck))
        return FC_BAD_INDEX;
    if (hands > 0)
        FC_DISPATCH(backend, fc_deals)(rng, row, rows, deck, sizes, hands, out);
    return FC_OK;
}
