/* Generators for Python, and the calls that need no list. The wrapper has checked all arguments. */
#include "rng.h"
#include "../backends.h"
#include "../bits.h"

#include <stdlib.h>
#include <string.h>

enum { CALLS_TO_EARN_ROOM = 64, WORD_BITS = 32 };

/* Work done ahead is checked against the key, so any generator may borrow this. */
static THREAD_LOCAL fc_rng spare_room;

fc_rng *borrow_room(py_rng *self) {
    /* If there is no memory for a room of its own, it goes on borrowing. */
    if (self->calls < CALLS_TO_EARN_ROOM)
        self->calls++;
    else
        self->full = calloc(1, sizeof *self->full);
    return memcpy(self->full ? self->full : &spare_room, self->position, sizeof self->position);
}

void return_room(py_rng *self, const fc_rng *borrowed) {
    memcpy(self->position, borrowed, sizeof self->position);
}

void py_rng_release(py_rng *self) { free(self->full); }

void py_after_fork(void) { generation++; }

static int start_at(fc_rng *rng, int backend, const char *key, int rounds, uint64_t row,
                    uint64_t drawn, uint64_t spawned) {
    if (!fc_backend_supported((fc_backend)backend))
        return FC_BAD_ARGUMENT;
    int status = fc_rng_init(rng, (const uint8_t *)key, rounds);
    if (status == FC_OK) {
        rng->backend = backend;
        fc_rng_seek(rng, row, drawn, spawned);
    }
    return status;
}

int py_rng_set(int backend, py_rng *self, const char *key, int rounds, uint64_t row, uint64_t drawn,
               uint64_t spawned) {
    int status;
    WITH_RNG(self, status = start_at(rng, backend, key, rounds, row, drawn, spawned));
    return status;
}

/* `before` must be zeroed. It gets the key and position, but not the work done ahead. */
static void copy_position(const fc_rng *rng, fc_rng *before) {
    memcpy(before, rng, offsetof(fc_rng, singles_ahead));
}

void py_rng_reserve(py_rng *self, uint64_t rows, fc_rng *before) {
    WITH_RNG(self, (copy_position(rng, before), fc_rng_reserve(rng, rows)));
}

void py_rng_reserve_children(py_rng *self, uint64_t children, fc_rng *before) {
    WITH_RNG(self, (copy_position(rng, before), rng->spawned += children));
}

static void give_back(fc_rng *rng, const fc_rng *before, uint64_t rows, uint64_t children) {
    if (memcmp(rng->key, before->key, sizeof rng->key) != 0)
        return;
    if (rng->row == before->row + rows)
        fc_rng_seek(rng, before->row, rng->drawn, rng->spawned);
    if (rng->spawned == before->spawned + children)
        rng->spawned = before->spawned;
}

/* Undoes a reservation, unless later rows or children have been taken. */
void py_rng_give_back(py_rng *self, const fc_rng *before, uint64_t rows, uint64_t children) {
    WITH_RNG(self, give_back(rng, before, rows, children));
}

/* The key of one of the reserved children, which are numbered from 0. `before` ends as it began. */
void py_child_key(fc_rng *before, uint64_t number, uint8_t *key) {
    uint64_t first = before->spawned;
    before->spawned += number;
    fc_rng_spawn(before, key);
    before->spawned = first;
}

static void undo_draw(fc_rng *rng, const fc_rng *mark) {
    uint64_t taken = (rng->row - mark->row) + (rng->drawn - mark->drawn);
    if (taken == 1 && memcmp(rng->key, mark->key, sizeof rng->key) == 0)
        fc_rng_seek(rng, mark->row, mark->drawn, rng->spawned);
}

/* Goes back to the mark, if just one row or one single word has been taken since. */
void py_rng_undo_draw(py_rng *self, const fc_rng *mark) { WITH_RNG(self, undo_draw(rng, mark)); }

uint32_t py_rng_below(py_rng *self, uint64_t bound) {
    uint32_t value;
    WITH_RNG(self, value = fc_rng_below(rng, bound));
    return value;
}

/* The big numbers below have `words` words each, the least significant first. */

/* Writes draw * (most + 1), which has twice as many words. */
static void scale(size_t words, const uint32_t *draw, const uint32_t *most, uint32_t *product) {
    memcpy(product, draw, words * sizeof *product);
    for (size_t i = 0; i < words; i++) {
        uint64_t carry = 0;
        for (size_t j = 0; j < words; j++) {
            uint64_t sum = (uint64_t)draw[i] * most[j] + product[i + j] + carry;
            product[i + j] = (uint32_t)sum;
            carry = sum >> WORD_BITS;
        }
        product[i + words] = (uint32_t)carry;
    }
}

/* Adds `other`, with the bits of `flip` inverted in each word. Returns the carry out of the top. */
static bool add_to(size_t words, uint32_t *total, const uint32_t *other, uint32_t flip) {
    uint64_t sum = 0;
    for (size_t i = 0; i < words; i++) {
        sum = (sum >> WORD_BITS) + total[i] + (other[i] ^ flip);
        total[i] = (uint32_t)sum;
    }
    return sum >> WORD_BITS;
}

static bool is_less(size_t words, const uint32_t *a, const uint32_t *b) {
    for (size_t i = words; i-- > 0;)
        if (a[i] != b[i])
            return a[i] < b[i];
    return false;
}

/* Writes 2**(32 * words) modulo (most + 1), by doubling the highest power that is below it. */
static void find_least_fair(size_t words, const uint32_t *most, uint32_t *least_fair) {
    memset(least_fair, 0, words * sizeof *least_fair);
    least_fair[words - 1] = 1;
    for (int bit = 0; bit < WORD_BITS; bit++)
        if (add_to(words, least_fair, least_fair, 0) || is_less(words, most, least_fair))
            add_to(words, least_fair, most, UINT32_MAX); /* which subtracts most + 1 */
}

static void multiply_and_reject(fc_rng *rng, size_t words, const uint32_t *most, uint32_t *out) {
    uint32_t *scratch = out + words, *product = scratch + words;
    do {
        for (size_t i = words; i-- > 0;)
            scratch[i] = fc_rng_below(rng, UINT64_C(1) << WORD_BITS);
        scale(words, scratch, most, product);
        if (is_less(words, most, product))
            break; /* as usual, since the least fair low half is below the bound */
        find_least_fair(words, most, scratch);
    } while (is_less(words, product, scratch));
    memcpy(out, product + words, words * sizeof *out);
}

/* Writes a uniform number from 0 to `most`, whose top word is not zero. `out` has room for four
 * such numbers, of which the last three are scratch. */
void py_rng_up_to(py_rng *self, size_t words, const uint32_t *most, uint32_t *out) {
    WITH_RNG(self, multiply_and_reject(rng, words, most, out));
}

int py_hand_to_cards(uint64_t hand, char *out) { return fc_hand_to_cards(hand, (fc_card *)out); }

void py_shuffle(py_rng *self, fc_card *cards, int count) {
    WITH_RNG(self, fc_shuffle(rng, cards, count));
}

/* The code of a uniformly chosen card. The hand must not be empty. */
int py_choice(py_rng *self, uint64_t hand) {
    return fc_hand_get(hand, (int)py_rng_below(self, (uint64_t)fc_popcount(hand)));
}

int py_deal(py_rng *self, uint64_t deck, const char *sizes, int hands, uint64_t *out) {
    int status;
    WITH_RNG(self, status = fc_deal(rng, deck, (const uint8_t *)sizes, hands, out));
    return status;
}

uint64_t py_random_subset(py_rng *self, uint64_t hand) {
    WITH_RNG(self, hand = fc_random_subset(rng, hand));
    return hand;
}
