/* The core as a C program sees it: the public header alone. Results go to memory of exactly their
 * size, so that a sanitizer sees any spill. */
#include "check.h"
#include "fastcards.h"

#include <pthread.h>
#include <string.h>

static const uint8_t BRIDGE[4] = {13, 13, 13, 13};

/* The generator of fastcards.Rng(0), whose key is the SHA-256 of "int:0". */
static fc_rng seed_0(void) {
    const char *key = "\x66\x9b\x4c\x24\xc9\x35\x70\xeb\x1d\xf6\x70\x1e\x38\x27\x89\xcb"
                      "\x22\xae\xb1\xd5\xb2\x39\x11\x77\x99\x97\xf8\x7e\x89\x8d\xcb\x5c";
    fc_rng rng;
    CHECK(fc_rng_init(&rng, (const uint8_t *)key, 8) == FC_OK);
    return rng;
}

static void fill(fc_card *cards, int count) {
    fc_list list;
    CHECK(fc_list_init(&list, cards, count) == FC_OK);
    CHECK(fc_list_fill(&list, count, FC_STANDARD) == FC_OK);
}

/* RFC 8439, section 2.3.2 */
static void test_chacha(void) {
    const uint32_t expected[16] = {0xe4e7f110, 0x15593bd1, 0x1fdd0f50, 0xc47120a3,
                                   0xc7f4d1c7, 0x0368c033, 0x9aaa2204, 0x4e6cd4c3,
                                   0x466482d2, 0x09aa9f07, 0x05d7c214, 0xa2028bd9,
                                   0xd19c12b5, 0xb94e16de, 0xe883d0cb, 0x4e3c50a2};
    uint8_t key[32];
    uint32_t words[16];
    fc_rng rng;
    for (int i = 0; i < 32; i++)
        key[i] = (uint8_t)i;
    CHECK(fc_rng_init(&rng, key, 10) == FC_BAD_ARGUMENT);
    CHECK(fc_rng_init(&rng, key, 20) == FC_OK);
    fc_rng_block(&rng, 1, 0x09000000, 0x4a000000, words);
    CHECK(memcmp(words, expected, sizeof words) == 0);
}

/* The digest that `fastcards info` prints */
static void test_digest(fc_backend backend) {
    static fc_card orders[1000 * 52];
    static fc_hand hands[1000 * 4];
    fc_card deck[52];
    fc_rng rng = seed_0();
    fill(deck, 52);
    CHECK(fc_shuffles(backend, &rng, 0, 1000, deck, 52, 52, orders) == FC_OK);
    CHECK(fc_deals(backend, &rng, 1000, 1000, FC_STANDARD, BRIDGE, 4, hands) == FC_OK);
    uint64_t digest = EMPTY_DIGEST;
    add_to_digest(&digest, orders, sizeof orders);
    add_to_digest(&digest, hands, sizeof hands);
    CHECK(digest == 0x9467f1aa684c9b0b);
}

/* Row 18,115 of seed 0 rejects a word for 52 cards, so the next two tests start near it. */
enum { BEFORE_REJECTION = 18100 };

static void test_shuffles(fc_backend backend, size_t rows, int count, int top) {
    fc_card *pile = malloc((size_t)count), *out = malloc(rows * (size_t)top);
    fc_rng rng = seed_0();
    fc_rng_reserve(&rng, BEFORE_REJECTION);
    fill(pile, count);
    CHECK(fc_shuffles(backend, &rng, rng.row, rows, pile, count, top, out) == FC_OK);
    for (size_t r = 0; r < rows; r++) {
        fill(pile, count);
        fc_shuffle(&rng, pile, count);
        for (int i = 0; i < top; i++)
            CHECK(out[r * (size_t)top + (size_t)i] == pile[count - 1 - i]);
    }
    free(pile);
    free(out);
}

/* Piles on both sides of the longest that the portable kernel keeps on the stack. The tops leave
 * two windows of undealt cards, one, and none. */
static void test_long_piles(fc_backend backend) {
    enum { WINDOW = FC_MAX_CARDS / 2 };
    const int counts[] = {WINDOW, WINDOW + 1, WINDOW + 2, 50000, FC_MAX_CARDS};
    for (size_t c = 0; c < sizeof counts / sizeof *counts; c++) {
        int count = counts[c];
        const int tops[] = {1, 1000, WINDOW - 1, WINDOW, count - 30, count - 3, count - 1, count};
        for (size_t t = 0; t < sizeof tops / sizeof *tops; t++)
            test_shuffles(backend, 2, count, tops[t]);
    }
}

static void test_deals(fc_backend backend, size_t rows, fc_hand deck, int hands) {
    uint8_t sizes[FC_MAX_HANDS];
    memset(sizes, fc_hand_count(deck) / hands, sizeof sizes);
    fc_hand *out = malloc(rows * (size_t)hands * sizeof *out), one[FC_MAX_HANDS];
    fc_rng rng = seed_0();
    fc_rng_reserve(&rng, BEFORE_REJECTION);
    CHECK(fc_deals(backend, &rng, rng.row, rows, deck, sizes, hands, out) == FC_OK);
    for (size_t r = 0; r < rows; r++) {
        fc_hand left = deck;
        CHECK(fc_deal(&rng, deck, sizes, hands, one) == FC_OK);
        for (int h = 0; h < hands; left ^= one[h++]) {
            CHECK(one[h] == out[r * (size_t)hands + (size_t)h]);
            CHECK(fc_hand_count(one[h] & left) == sizes[h] && !(one[h] & ~left));
        }
    }
    free(out);
}

/* Work done ahead ------------------------------------------------------------------------------ */

/* A generator at the same position that has done no work ahead, and will use plain code. */
static fc_rng plain_copy(const fc_rng *rng) {
    fc_rng plain = {.rounds = rng->rounds, .backend = FC_PORTABLE};
    memcpy(plain.key, rng->key, sizeof plain.key);
    fc_rng_seek(&plain, rng->row, rng->drawn, rng->spawned);
    return plain;
}

enum { MOST_CHECKED = 800 };

static void check_shuffle(fc_rng *rng, int count) {
    fc_card *pile = malloc((size_t)count), expected[MOST_CHECKED];
    for (int i = 0; i < count; i++)
        pile[i] = (fc_card)(7 * (uint64_t)i + rng->row); /* other cards each time */
    uint64_t row = rng->row;
    fc_rng plain = plain_copy(rng);
    CHECK(fc_shuffles(FC_PORTABLE, &plain, row, 1, pile, count, count, expected) == FC_OK);
    fc_shuffle(rng, pile, count);
    CHECK(rng->row == row + 1);
    for (int i = 0; i < count; i++)
        CHECK(pile[count - 1 - i] == expected[i]);
    free(pile);
}

/* Every size, so that each change in the number of dice in a word falls on each lane. There are
 * enough rows that some reject a word. */
static void test_shoes(fc_backend backend) {
    fc_rng rng = seed_0();
    rng.backend = (int)backend;
    for (int count = FC_CODES; count <= MOST_CHECKED; count++)
        for (int times = 0; times < 10; times++)
            check_shuffle(&rng, count);
}

static void check_deal(fc_rng *rng, fc_hand deck, const uint8_t *sizes, int hands) {
    fc_hand *out = malloc((size_t)hands * sizeof *out), expected[FC_MAX_HANDS];
    uint64_t row = rng->row;
    CHECK(fc_deals(FC_PORTABLE, rng, row, 1, deck, sizes, hands, expected) == FC_OK);
    CHECK(fc_deal(rng, deck, sizes, hands, out) == FC_OK && rng->row == row + 1);
    for (int h = 0; h < hands; h++)
        CHECK(out[h] == expected[h]);
    free(out);
}

static void check_below(fc_rng *rng, uint64_t bound) {
    fc_rng plain = plain_copy(rng);
    CHECK(fc_rng_below(rng, bound) == fc_rng_below(&plain, bound) && rng->drawn == plain.drawn);
}

static void check_subset(fc_rng *rng) {
    fc_rng plain = plain_copy(rng);
    CHECK(fc_random_subset(rng, FC_STANDARD) == fc_random_subset(&plain, FC_STANDARD));
}

/* Makes call number `call`. Many differ from another in just one argument. */
enum { CALLS = 20 };
static void check_call(fc_rng *rng, uint32_t call) {
    static const int counts[] = {15, 16, 33, 51, 52, 64, 65, 312, 600};
    static const uint8_t uneven[4] = {13, 13, 12, 13}, none_first[2] = {0, 13};
    static const uint8_t nine[9] = {5, 5, 5, 0, 5, 5, 5, 5, 5};
    enum { SHUFFLES = sizeof counts / sizeof *counts };
    switch (call) {
    case SHUFFLES + 0:
        check_deal(rng, FC_STANDARD, BRIDGE, 4);
        break;
    case SHUFFLES + 1:
        check_deal(rng, FC_STANDARD >> 1, BRIDGE, 4);
        break;
    case SHUFFLES + 2:
        check_deal(rng, FC_STANDARD, uneven, 4);
        break;
    case SHUFFLES + 3:
        check_deal(rng, FC_STANDARD, BRIDGE, 1);
        break;
    case SHUFFLES + 4:
        check_deal(rng, FC_STANDARD, none_first, 2);
        break;
    case SHUFFLES + 5:
        check_deal(rng, ~(fc_hand)0, nine, 9);
        break;
    case SHUFFLES + 6:
        check_deal(rng, 52, none_first, 1);
        break;
    case SHUFFLES + 7:
        check_deal(rng, 0, none_first, 1);
        break;
    case SHUFFLES + 8:
        check_subset(rng);
        break;
    case SHUFFLES + 9:
        check_below(rng, 13);
        break;
    case SHUFFLES + 10:
        check_below(rng, UINT64_C(3) << 30);
        break; /* rejects a word in four */
    default:
        check_shuffle(rng, counts[call]);
    }
}

/* Does one of the things that a program may do to a generator between calls, or nothing. */
static void disturb(fc_rng *rng, fc_rng *saved, fc_rng *script) {
    uint64_t step = (uint64_t)fc_rng_below(script, 81) - 40;
    switch (fc_rng_below(script, 16)) {
    case 0:
        rng->row += step;
        break;
    case 1:
        fc_rng_seek(rng, rng->row + step, rng->drawn + 5 * step, 0);
        break;
    case 2:
        fc_rng_reserve(rng, fc_rng_below(script, 10));
        break; /* as a bulk call does */
    case 3:
        *saved = *rng;
        break;
    case 4:
        *rng = *saved;
        break;
    case 5:
        rng->row = BEFORE_REJECTION - 40;
        break;
    case 6:
        rng->row = UINT32_MAX - 50;
        break;
    case 7:
        rng->row = UINT64_MAX - 50;
        break;
    case 8:
        rng->key[fc_rng_below(script, 8)]++;
        break;
    case 9:
        rng->rounds = rng->rounds == 8 ? 12 : 8;
        break;
    case 10:
        rng->backend = (int)fc_rng_below(script, 8);
        break; /* some do not exist */
    default:
        return;
    }
    fc_rng_seek(rng, rng->row, rng->drawn, 0); /* a new key needs a new buffer */
}

/* Runs of calls, some long enough for work to be done ahead, with disturbances between them. */
static void test_working_ahead(fc_backend backend) {
    fc_rng script = seed_0();
    for (int trial = 0; trial < 300; trial++) {
        fc_rng rng = seed_0();
        rng.backend = (int)backend;
        fc_rng saved = rng;
        uint32_t calls[2] = {fc_rng_below(&script, CALLS), fc_rng_below(&script, CALLS)};
        for (int run = 0; run < 12; run++) {
            uint32_t call = calls[fc_rng_below(&script, 2)];
            for (uint32_t left = fc_rng_below(&script, run % 3 ? 90 : 8); left > 0; left--)
                check_call(&rng, call);
            disturb(&rng, &saved, &script);
        }
    }
}

/* Blocks and whole results share their room, so each must give way to the other. */
static void test_going_back_over_other_work(void) {
    for (uint32_t first = 0; first < CALLS; first++)
        for (uint32_t second = 0; second < CALLS; second++) {
            fc_rng rng = seed_0();
            for (int i = 0; i < 34; i++)
                check_call(&rng, first);
            for (int i = 0; i < 6; i++)
                check_call(&rng, second);
            rng.row = 32;
            check_call(&rng, first);
            rng.row = 30;
            check_call(&rng, second);
        }
}

static void test_hand_get(void) {
    fc_rng rng = seed_0();
    for (int trial = 0; trial < 3000; trial++) {
        fc_hand hand = ~(fc_hand)0;
        for (int halving = 0; halving < trial % 6; halving++)
            hand = fc_random_subset(&rng, hand);
        fc_card cards[FC_CODES];
        int count = fc_hand_to_cards(hand, cards);
        for (int i = 0; i < count; i++)
            CHECK(fc_hand_get(hand, i) == cards[i] && fc_hand_get(hand, i - count) == cards[i]);
        CHECK(fc_hand_get(hand, count) == FC_BAD_INDEX);
    }
}

static void test_refusals(void) {
    fc_rng rng = seed_0();
    fc_card twice[2] = {62, 62};
    fc_hand hands[4];
    CHECK(fc_deal(&rng, FC_STANDARD >> 16, BRIDGE, 4, hands) == FC_BAD_INDEX && rng.row == 0);
    CHECK(fc_shuffles(FC_PORTABLE, &rng, 0, 1, twice, 2, 3, twice) == FC_BAD_INDEX);
    CHECK(fc_deals((fc_backend)3, &rng, 0, 1, FC_STANDARD, BRIDGE, 4, hands) == FC_BAD_ARGUMENT);
    CHECK(fc_hand_from_cards(twice, 2, hands) == FC_DUPLICATE);
    CHECK(fc_hand_get(FC_STANDARD, 52) == FC_BAD_INDEX && fc_hand_get(FC_STANDARD, -1) == 62);
}

static void test_list(void) {
    const fc_card ace = fc_card_of(14, 3), two = fc_card_of(2, 0);
    fc_card storage[52], other_storage[52], dealt[5];
    uint64_t keys[52];
    fc_rng rng = seed_0();
    fc_list list, other;
    CHECK(fc_list_init(&list, storage, 52) == FC_OK && fc_list_pop(&list, -1) == FC_BAD_INDEX);
    CHECK(fc_list_set_unique(&list, true) == FC_OK);
    CHECK(fc_list_append(&list, ace) == FC_OK && fc_list_insert(&list, 0, ace) == FC_DUPLICATE);
    CHECK(fc_list_append(&list, FC_CODES) == FC_BAD_ARGUMENT);
    CHECK(fc_list_remove(&list, two) == FC_NOT_FOUND && fc_list_replace(&list, 0, two) == ace);
    CHECK(fc_list_fill(&list, 52, FC_STANDARD) == FC_OK && fc_list_append(&list, 0) == FC_FULL);

    CHECK(fc_list_init(&other, other_storage, 52) == FC_OK);
    CHECK(fc_list_fill_shuffled(&other, list.cards, 52, &rng) == FC_OK);
    CHECK(!fc_list_equal(&list, &other) && fc_list_set_unique(&other, true) == FC_OK);
    for (int method = FC_FISHER_YATES; method <= FC_BY_SORT; method++) {
        CHECK(fc_list_shuffle(&list, &rng, (fc_method)method, keys) == FC_OK);
        CHECK(fc_list_equal(&list, &other) && fc_list_hash(&list) == fc_list_hash(&other));
    }

    CHECK(fc_list_set_flag(&list, 4, true, true) == FC_OK && fc_list_has_flag(&list, 4, true));
    CHECK(fc_list_sort(&list) == FC_OK && list.flags & FC_IS_SORTED);
    CHECK(!fc_list_has_flag(&list, 4, true) && fc_list_index(&list, ace) == 51);
    CHECK(fc_list_reverse(&list) == FC_OK && fc_list_deal(&list, 5, dealt) == FC_OK);
    CHECK(dealt[0] == two && fc_list_count(&list, two) == 0);
    CHECK(fc_list_extend(&list, dealt, 5) == FC_OK && fc_list_truncate(&list, 1) == FC_OK);
    fc_list_set_read_only(&list, true);
    CHECK(fc_list_clear(&list) == FC_READ_ONLY && fc_list_pop_random(&list, &rng) == FC_READ_ONLY);
    fc_list_set_read_only(&list, false);
    CHECK(fc_list_pop_random(&list, &rng) == ace);

    fc_list_append_unchecked(&list, ace);
    fc_list_set_unchecked(&list, 0, two);
    CHECK(fc_list_get_unchecked(&list, 0) == two && fc_list_pop_unchecked(&list) == two);
    CHECK(list.length == 0);
}

enum { THREADS = 4, ROWS_EACH = 1001 };

typedef struct {
    const fc_rng *rng;
    uint64_t row;
    fc_hand *out;
} share;

static void *deal_share(void *argument) {
    share *s = argument;
    fc_backend backend = fc_best_backend();
    CHECK(fc_deals(backend, s->rng, s->row, ROWS_EACH, FC_STANDARD, BRIDGE, 4, s->out) == FC_OK);
    return NULL;
}

static void test_threads_sharing_a_generator(void) {
    static fc_hand together[THREADS * ROWS_EACH * 4], alone[THREADS * ROWS_EACH * 4];
    fc_rng rng = seed_0();
    pthread_t threads[THREADS];
    share shares[THREADS];
    for (int t = 0; t < THREADS; t++)
        shares[t] = (share){&rng, fc_rng_reserve(&rng, ROWS_EACH), together + t * ROWS_EACH * 4};
    for (int t = 0; t < THREADS; t++)
        CHECK(pthread_create(threads + t, NULL, deal_share, shares + t) == 0);
    for (int t = 0; t < THREADS; t++)
        CHECK(pthread_join(threads[t], NULL) == 0);
    size_t rows = THREADS * ROWS_EACH;
    CHECK(fc_deals(FC_PORTABLE, &rng, 0, rows, FC_STANDARD, BRIDGE, 4, alone) == FC_OK);
    CHECK(memcmp(together, alone, sizeof alone) == 0);
}

int main(void) {
    static const int counts[] = {1, 2, 13, 14, 52, 63, 64, 65, 512, 513};
    static const size_t rows[] = {1, 33, 64, 131};
    test_chacha();
    test_refusals();
    test_list();
    test_hand_get();
    test_going_back_over_other_work();
    test_threads_sharing_a_generator();
    for (int backend = FC_PORTABLE; backend <= (int)fc_best_backend(); backend++) {
        test_digest((fc_backend)backend);
        test_working_ahead((fc_backend)backend);
        test_long_piles((fc_backend)backend);
        test_shoes((fc_backend)backend);
        for (size_t r = 0; r < sizeof rows / sizeof *rows; r++) {
            for (size_t c = 0; c < sizeof counts / sizeof *counts; c++)
                for (int top = counts[c]; top > 0; top /= 3)
                    test_shuffles((fc_backend)backend, rows[r], counts[c], top);
            for (int hands = 1; hands <= FC_MAX_HANDS; hands += 3) {
                test_deals((fc_backend)backend, rows[r], FC_STANDARD, hands);
                test_deals((fc_backend)backend, rows[r], ~(fc_hand)0, hands);
            }
        }
    }
    printf("the core passed on %d backend(s)\n", (int)fc_best_backend() + 1);
    return 0;
}
