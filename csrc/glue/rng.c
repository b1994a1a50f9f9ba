/* Generators for Python, and the calls that need no list. The wrapper has checked all arguments. */
#include "types.h"

#include <string.h>

#define WITH_RNG(self, statement) (lock(&(self)->lock), statement, unlock(&(self)->lock))

void py_after_fork(void) { generation++; }

static void start_at(fc_rng *rng, int backend, const char *key, int rounds, uint64_t row,
                     uint64_t drawn, uint64_t spawned) {
    fc_rng_init(rng, (const uint8_t *)key, rounds);
    rng->backend = backend;
    fc_rng_seek(rng, row, drawn, spawned);
}

void py_rng_set(int backend, py_rng *self, const char *key, int rounds, uint64_t row,
                uint64_t drawn, uint64_t spawned) {
    WITH_RNG(self, start_at(&self->rng, backend, key, rounds, row, drawn, spawned));
}

/* `before` must be zeroed. It gets the key and position, but not the work done ahead. */
void py_rng_reserve(py_rng *self, uint64_t rows, fc_rng *before) {
    size_t public_size = offsetof(fc_rng, singles_ahead);
    WITH_RNG(self, (memcpy(before, &self->rng, public_size), fc_rng_reserve(&self->rng, rows)));
}

uint32_t py_rng_below(py_rng *self, uint64_t bound) {
    uint32_t value;
    WITH_RNG(self, value = fc_rng_below(&self->rng, bound));
    return value;
}

void py_rng_spawn(py_rng *self, uint8_t *key) { WITH_RNG(self, fc_rng_spawn(&self->rng, key)); }

int py_hand_to_cards(uint64_t hand, char *out) { return fc_hand_to_cards(hand, (fc_card *)out); }

void py_deal(py_rng *self, uint64_t deck, const char *sizes, int hands, uint64_t *out) {
    WITH_RNG(self, fc_deal(&self->rng, deck, (const uint8_t *)sizes, hands, out));
}

uint64_t py_random_subset(py_rng *self, uint64_t hand) {
    WITH_RNG(self, hand = fc_random_subset(&self->rng, hand));
    return hand;
}
