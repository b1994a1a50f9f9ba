/* Made by tools/pin_release.py. It uses all that this release's fastcards.h declares. */
/* clang-format off */
#include "fastcards.h"
#include <stdio.h>

#define HOLDS(condition) _Static_assert(condition, #condition)
#define POINTS_TO(pointer, ...) _Generic(pointer, __VA_ARGS__: 1, default: 0)

HOLDS(sizeof(enum fc_status) > 0);
HOLDS(POINTS_TO((fc_card *)0, uint8_t *));
HOLDS(POINTS_TO((fc_hand *)0, uint64_t *));
HOLDS(POINTS_TO(&fc_card_of, fc_card (*)(int rank, int suit)));
HOLDS(POINTS_TO(&fc_rank, int (*)(fc_card card)));
HOLDS(POINTS_TO(&fc_suit, int (*)(fc_card card)));
HOLDS(POINTS_TO(&fc_hand_of, fc_hand (*)(fc_card card)));
HOLDS(POINTS_TO(&fc_hand_has, bool (*)(fc_hand hand, fc_card card)));
HOLDS(POINTS_TO(&fc_hand_suit, fc_hand (*)(fc_hand hand, int suit)));
HOLDS(POINTS_TO(&fc_hand_count, int (*)(fc_hand hand)));
HOLDS(POINTS_TO(&fc_hand_get, int (*)(fc_hand hand, int index)));
HOLDS(POINTS_TO(&fc_hand_to_cards, int (*)(fc_hand hand, fc_card *out)));
HOLDS(POINTS_TO(&fc_hand_from_cards, int (*)(const fc_card *cards, int count, fc_hand *out)));
HOLDS(POINTS_TO(&((fc_rng *)0)->key, uint32_t (*)[8]));
HOLDS(POINTS_TO(&((fc_rng *)0)->rounds, int *));
HOLDS(POINTS_TO(&((fc_rng *)0)->row, uint64_t *));
HOLDS(POINTS_TO(&((fc_rng *)0)->drawn, uint64_t *));
HOLDS(POINTS_TO(&((fc_rng *)0)->spawned, uint64_t *));
HOLDS(POINTS_TO(&((fc_rng *)0)->buffer, uint32_t (*)[16]));
HOLDS(POINTS_TO(&((fc_rng *)0)->backend, int *));
HOLDS(offsetof(fc_rng, key) < offsetof(fc_rng, rounds));
HOLDS(offsetof(fc_rng, rounds) < offsetof(fc_rng, row));
HOLDS(offsetof(fc_rng, row) < offsetof(fc_rng, drawn));
HOLDS(offsetof(fc_rng, drawn) < offsetof(fc_rng, spawned));
HOLDS(offsetof(fc_rng, spawned) < offsetof(fc_rng, buffer));
HOLDS(offsetof(fc_rng, buffer) < offsetof(fc_rng, backend));
HOLDS(POINTS_TO(&fc_rng_init, int (*)(fc_rng *rng, const uint8_t key[32], int rounds)));
HOLDS(POINTS_TO(&fc_rng_seek, void (*)(fc_rng *rng, uint64_t row, uint64_t drawn, uint64_t spawned)));
HOLDS(POINTS_TO(&fc_rng_reserve, uint64_t (*)(fc_rng *rng, uint64_t rows)));
HOLDS(POINTS_TO(&fc_rng_below, uint32_t (*)(fc_rng *rng, uint64_t bound)));
HOLDS(POINTS_TO(&fc_rng_spawn, void (*)(fc_rng *rng, uint8_t key[32])));
HOLDS(POINTS_TO(&fc_rng_block, void (*)(const fc_rng *rng, uint32_t block, uint32_t channel, uint64_t row, uint32_t out[16])));
HOLDS(POINTS_TO(&fc_shuffle, void (*)(fc_rng *rng, fc_card *cards, int count)));
HOLDS(POINTS_TO(&fc_shuffle_by_draw, void (*)(fc_rng *rng, fc_card *cards, int count)));
HOLDS(POINTS_TO(&fc_shuffle_by_sort, void (*)(fc_rng *rng, fc_card *cards, int count, uint64_t *keys)));
HOLDS(POINTS_TO(&fc_shuffle_indices, void (*)(const fc_rng *rng, uint64_t row, uint32_t *out, uint32_t count)));
HOLDS(POINTS_TO(&fc_deal, int (*)(fc_rng *rng, fc_hand deck, const uint8_t *sizes, int hands, fc_hand *out)));
HOLDS(POINTS_TO(&fc_random_subset, fc_hand (*)(fc_rng *rng, fc_hand hand)));
HOLDS(sizeof(fc_backend) > 0);
HOLDS(POINTS_TO(&fc_best_backend, fc_backend (*)(void)));
HOLDS(POINTS_TO(&fc_shuffles, int (*)(fc_backend backend, const fc_rng *rng, uint64_t row, size_t rows, const fc_card *cards, int count, int top, fc_card *out)));
HOLDS(POINTS_TO(&fc_deals, int (*)(fc_backend backend, const fc_rng *rng, uint64_t row, size_t rows, fc_hand deck, const uint8_t *sizes, int hands, fc_hand *out)));
HOLDS(sizeof(enum fc_list_flag) > 0);
HOLDS(POINTS_TO(&((fc_list *)0)->cards, fc_card **));
HOLDS(POINTS_TO(&((fc_list *)0)->length, int *));
HOLDS(POINTS_TO(&((fc_list *)0)->capacity, int *));
HOLDS(POINTS_TO(&((fc_list *)0)->flags, uint32_t *));
HOLDS(POINTS_TO(&((fc_list *)0)->persistent, uint32_t *));
HOLDS(POINTS_TO(&((fc_list *)0)->ephemeral, uint32_t *));
HOLDS(offsetof(fc_list, cards) < offsetof(fc_list, length));
HOLDS(offsetof(fc_list, length) < offsetof(fc_list, capacity));
HOLDS(offsetof(fc_list, capacity) < offsetof(fc_list, flags));
HOLDS(offsetof(fc_list, flags) < offsetof(fc_list, persistent));
HOLDS(offsetof(fc_list, persistent) < offsetof(fc_list, ephemeral));
HOLDS(POINTS_TO(&fc_list_init, int (*)(fc_list *list, fc_card *storage, int capacity)));
HOLDS(POINTS_TO(&fc_list_set_read_only, void (*)(fc_list *list, bool on)));
HOLDS(POINTS_TO(&fc_list_set_unique, int (*)(fc_list *list, bool on)));
HOLDS(POINTS_TO(&fc_list_set_flag, int (*)(fc_list *list, uint32_t mask, bool ephemeral, bool on)));
HOLDS(POINTS_TO(&fc_list_has_flag, bool (*)(const fc_list *list, uint32_t mask, bool ephemeral)));
HOLDS(POINTS_TO(&fc_list_get, int (*)(const fc_list *list, int index)));
HOLDS(POINTS_TO(&fc_list_index, int (*)(const fc_list *list, fc_card card)));
HOLDS(POINTS_TO(&fc_list_count, int (*)(const fc_list *list, fc_card card)));
HOLDS(POINTS_TO(&fc_list_equal, bool (*)(const fc_list *a, const fc_list *b)));
HOLDS(POINTS_TO(&fc_list_hash, uint32_t (*)(const fc_list *list)));
HOLDS(POINTS_TO(&fc_list_replace, int (*)(fc_list *list, int index, fc_card card)));
HOLDS(POINTS_TO(&fc_list_pop, int (*)(fc_list *list, int index)));
HOLDS(POINTS_TO(&fc_list_pop_random, int (*)(fc_list *list, fc_rng *rng)));
HOLDS(POINTS_TO(&fc_list_append, int (*)(fc_list *list, fc_card card)));
HOLDS(POINTS_TO(&fc_list_insert, int (*)(fc_list *list, int index, fc_card card)));
HOLDS(POINTS_TO(&fc_list_extend, int (*)(fc_list *list, const fc_card *cards, int count)));
HOLDS(POINTS_TO(&fc_list_remove, int (*)(fc_list *list, fc_card card)));
HOLDS(POINTS_TO(&fc_list_deal, int (*)(fc_list *list, int count, fc_card *out)));
HOLDS(POINTS_TO(&fc_list_truncate, int (*)(fc_list *list, int length)));
HOLDS(POINTS_TO(&fc_list_clear, int (*)(fc_list *list)));
HOLDS(POINTS_TO(&fc_list_copy_from, int (*)(fc_list *list, const fc_card *cards, int count)));
HOLDS(POINTS_TO(&fc_list_fill, int (*)(fc_list *list, int count, fc_hand deck)));
HOLDS(POINTS_TO(&fc_list_fill_shuffled, int (*)(fc_list *list, const fc_card *cards, int count, fc_rng *rng)));
HOLDS(POINTS_TO(&fc_list_reverse, int (*)(fc_list *list)));
HOLDS(POINTS_TO(&fc_list_sort, int (*)(fc_list *list)));
HOLDS(sizeof(fc_method) > 0);
HOLDS(POINTS_TO(&fc_list_shuffle, int (*)(fc_list *list, fc_rng *rng, fc_method method, uint64_t *keys)));
HOLDS(POINTS_TO(&fc_list_get_unchecked, fc_card (*)(const fc_list *list, int i)));
HOLDS(POINTS_TO(&fc_list_set_unchecked, void (*)(fc_list *list, int i, fc_card card)));
HOLDS(POINTS_TO(&fc_list_append_unchecked, void (*)(fc_list *list, fc_card card)));
HOLDS(POINTS_TO(&fc_list_pop_unchecked, fc_card (*)(fc_list *list)));
HOLDS((long long)FC_EACH_SUIT == 281479271743489);
HOLDS((long long)FC_STANDARD == 9222386859403673596);
HOLDS((long long)FC_CODES == 64);
HOLDS((long long)FC_MAX_CARDS == 65536);
HOLDS((long long)FC_MAX_HANDS == 64);
HOLDS((long long)FC_OK == 0);
HOLDS((long long)FC_NOT_FOUND == -1);
HOLDS((long long)FC_READ_ONLY == -2);
HOLDS((long long)FC_FULL == -3);
HOLDS((long long)FC_DUPLICATE == -4);
HOLDS((long long)FC_BAD_INDEX == -5);
HOLDS((long long)FC_BAD_ARGUMENT == -6);
HOLDS((long long)FC_PORTABLE == 0);
HOLDS((long long)FC_AVX2 == 1);
HOLDS((long long)FC_AVX512 == 2);
HOLDS((long long)FC_NEON == 1);
HOLDS((long long)FC_IS_READ_ONLY == 1);
HOLDS((long long)FC_IS_UNIQUE == 2);
HOLDS((long long)FC_IS_SORTED == 4);
HOLDS((long long)FC_FISHER_YATES == 0);
HOLDS((long long)FC_BY_DRAW == 1);
HOLDS((long long)FC_BY_SORT == 2);

/* Taking its address makes the linker find each function. */
typedef void (*any_function)(void);
static volatile any_function functions[] = {
    (any_function)fc_card_of,
    (any_function)fc_rank,
    (any_function)fc_suit,
    (any_function)fc_hand_of,
    (any_function)fc_hand_has,
    (any_function)fc_hand_suit,
    (any_function)fc_hand_count,
    (any_function)fc_hand_get,
    (any_function)fc_hand_to_cards,
    (any_function)fc_hand_from_cards,
    (any_function)fc_rng_init,
    (any_function)fc_rng_seek,
    (any_function)fc_rng_reserve,
    (any_function)fc_rng_below,
    (any_function)fc_rng_spawn,
    (any_function)fc_rng_block,
    (any_function)fc_shuffle,
    (any_function)fc_shuffle_by_draw,
    (any_function)fc_shuffle_by_sort,
    (any_function)fc_shuffle_indices,
    (any_function)fc_deal,
    (any_function)fc_random_subset,
    (any_function)fc_best_backend,
    (any_function)fc_shuffles,
    (any_function)fc_deals,
    (any_function)fc_list_init,
    (any_function)fc_list_set_read_only,
    (any_function)fc_list_set_unique,
    (any_function)fc_list_set_flag,
    (any_function)fc_list_has_flag,
    (any_function)fc_list_get,
    (any_function)fc_list_index,
    (any_function)fc_list_count,
    (any_function)fc_list_equal,
    (any_function)fc_list_hash,
    (any_function)fc_list_replace,
    (any_function)fc_list_pop,
    (any_function)fc_list_pop_random,
    (any_function)fc_list_append,
    (any_function)fc_list_insert,
    (any_function)fc_list_extend,
    (any_function)fc_list_remove,
    (any_function)fc_list_deal,
    (any_function)fc_list_truncate,
    (any_function)fc_list_clear,
    (any_function)fc_list_copy_from,
    (any_function)fc_list_fill,
    (any_function)fc_list_fill_shuffled,
    (any_function)fc_list_reverse,
    (any_function)fc_list_sort,
    (any_function)fc_list_shuffle,
    (any_function)fc_list_get_unchecked,
    (any_function)fc_list_set_unchecked,
    (any_function)fc_list_append_unchecked,
    (any_function)fc_list_pop_unchecked,
};

int main(void) {
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++)
        if (!functions[i]) return 1;
    puts("The header holds.");
    return 0;
}
