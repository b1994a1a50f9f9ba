/* The glue's locks, on real threads and with no GIL to hide a missing one. A plain build finds lost
 * cards, and ThreadSanitizer finds any access that no lock covers. */
#include "check.h"
#include "glue/types.h"

#include <pthread.h>
#include <string.h>

enum { THREADS = 4, ROUNDS = 200, HAND = 5, PACK = 52, PACKS = 40, CARDS = PACK * PACKS };
enum { NUMBERS_PER_THREAD = 20000, NUMBERS = THREADS * NUMBERS_PER_THREAD };

static py_rng rng;
static py_list first, second;
static char packs[CARDS];

/* Runs `work` on all threads at once. Each is given a pointer to its number. */
static void together(void *(*work)(void *)) {
    pthread_t threads[THREADS];
    int numbers[THREADS];
    for (int t = 0; t < THREADS; t++) {
        numbers[t] = t;
        CHECK(pthread_create(&threads[t], NULL, work, &numbers[t]) == 0);
    }
    for (int t = 0; t < THREADS; t++)
        CHECK(pthread_join(threads[t], NULL) == 0);
}

static void seed(py_rng *generator) {
    const char key[32] = {1};
    py_rng_set(FC_PORTABLE, generator, key, 8, 0, 0, 0);
}

static void check_holds_all_packs(py_list *list) {
    char cards[CARDS];
    int copies[FC_CODES] = {0};
    CHECK(py_list_read(list, FC_WHOLE, CARDS, cards) == CARDS);
    for (int i = 0; i < CARDS; i++)
        copies[(int)cards[i]]++;
    for (int i = 0; i < PACK; i++)
        CHECK(copies[(int)packs[i]] == PACKS);
}

/* Takes cards from one list in every way, reorders the rest, and puts the cards back. */
static void *take_and_return(void *number) {
    py_list *list = *(int *)number % 2 ? &first : &second;
    py_list *other = list == &first ? &second : &first;
    for (int round = 0; round < ROUNDS; round++) {
        char hand[HAND];
        CHECK(py_list_take(list, (fc_slice){1, 2 * HAND, 2, 2 * HAND}, hand) == HAND);
        int top = py_list_pop(list, -1), any = py_list_pop_random(list, &rng);
        CHECK(top >= 0 && any >= 0);
        CHECK(py_list_shuffle(list, &rng, FC_FISHER_YATES) == FC_OK);
        CHECK((round % 8 ? py_list_reverse(list) : py_list_sort(list, false)) == FC_OK);
        /* Half of the threads name the two lists in the other order, which must not deadlock. */
        py_list_equal(list, other);
        CHECK(py_list_count(list, top) < PACKS);
        CHECK(py_list_replace(list, FC_AT_END, hand, HAND) == FC_OK);
        CHECK(py_list_append(list, top) == FC_OK);
        CHECK(py_list_replace(list, (fc_slice){0, 0, 1, 0}, &(char){(char)any}, 1) == FC_OK);
    }
    return NULL;
}

static void test_no_card_is_lost_or_repeated(void) {
    CHECK(py_list_init(&first, PY_GROWS, false, 0, packs, CARDS) == FC_OK);
    CHECK(py_list_init(&second, PY_GROWS, false, 0, packs, CARDS) == FC_OK);
    together(take_and_return);
    check_holds_all_packs(&first);
    check_holds_all_packs(&second);
}

static void *append_and_copy(void *number) {
    int card = packs[*(int *)number];
    for (int added = 1; added <= ROUNDS; added++) {
        py_list copy = {0};
        CHECK(py_list_append(&first, card) == FC_OK);
        CHECK(py_list_copy(&first, &copy) == FC_OK);
        CHECK(py_list_count(&copy, card) == added);
        py_list_release(&copy);
    }
    return NULL;
}

static void test_growing_while_others_copy(void) {
    CHECK(py_list_init(&first, PY_GROWS, false, 0, NULL, 0) == FC_OK);
    together(append_and_copy);
    CHECK(py_list_length(&first) == THREADS * ROUNDS);
}

static void *reset_and_copy(void *unused) {
    (void)unused;
    for (int round = 0; round < ROUNDS; round++) {
        py_list copy = {0};
        CHECK(py_list_reset(&first, &rng) >= 0);
        CHECK(py_list_copy(&first, &copy) == FC_OK);
        check_holds_all_packs(&copy);
        py_list_release(&copy);
    }
    return NULL;
}

static void test_a_reset_is_one_step(void) {
    CHECK(py_list_init(&first, PY_GROWS, true, 0, NULL, 0) == FC_OK);
    CHECK(py_list_set_recipe(&first, packs, CARDS, (py_recipe){.shuffled = true}) == FC_OK);
    together(reset_and_copy);
}

/* The sum of some random numbers and hands, which does not depend on who drew which. */
static uint64_t sum_of_draws(py_rng *generator, int count) {
    uint64_t sum = 0, hand;
    const char size = HAND;
    for (int i = 0; i < count; i++) {
        py_deal(generator, FC_STANDARD, &size, 1, &hand);
        sum += hand + py_rng_below(generator, UINT64_C(1) << 32);
    }
    return sum;
}

static uint64_t sums[THREADS];

static void *draw_numbers(void *number) {
    sums[*(int *)number] = sum_of_draws(&rng, NUMBERS_PER_THREAD);
    return NULL;
}

static void test_no_random_number_is_used_twice(void) {
    static py_rng alone;
    seed(&alone);
    seed(&rng);
    together(draw_numbers);
    uint64_t sum = 0;
    for (int t = 0; t < THREADS; t++)
        sum += sums[t];
    CHECK(sum == sum_of_draws(&alone, NUMBERS));
    py_rng_release(&alone);
}

int main(void) {
    for (int pack = 0; pack < PACKS; pack++)
        fc_hand_to_cards(FC_STANDARD, (fc_card *)packs + pack * PACK);
    seed(&rng);
    test_no_card_is_lost_or_repeated();
    test_growing_while_others_copy();
    test_a_reset_is_one_step();
    test_no_random_number_is_used_twice();
    py_list_release(&first);
    py_list_release(&second);
    py_rng_release(&rng);
    puts("locks: ok");
    return 0;
}
