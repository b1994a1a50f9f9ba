/* Lists and generators as their pickles hold them. docs/randomness.md specifies the layout.
 * What is unpacked may be damaged, or made up, so all that memory depends on is checked. */
#include "cardlist.h"
#include "../bits.h"

#include <string.h>

enum { STREAM = 1, WORD_BYTES = 4, KEY_WORDS = 8 };

/* The words at the start of each. A counter takes two. */
enum { CHECKSUM, FORMAT, STREAM_NUMBER, COMMON_WORDS };
enum {
    ROUNDS = COMMON_WORDS,
    KEY,
    ROW = KEY + KEY_WORDS,
    DRAWN = ROW + 2,
    SPAWNED = DRAWN + 2,
    RNG_WORDS = SPAWNED + 2
};
enum {
    CAPACITY = COMMON_WORDS,
    FLAGS,
    PERSISTENT,
    EPHEMERAL,
    SHUFFLED,
    BURN,
    BEHIND_CUT,
    CARDS,
    BUILT,
    TRAY,
    LIST_WORDS
};
_Static_assert(RNG_WORDS *WORD_BYTES == PY_PACKED_RNG_BYTES, "the size of a generator");

static uint32_t word_at(const char *packed, int place) {
    const uint8_t *bytes = (const uint8_t *)packed + WORD_BYTES * place;
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static uint64_t counter_at(const char *packed, int place) {
    return word_at(packed, place) | (uint64_t)word_at(packed, place + 1) << 32;
}

static void put_word(char *packed, int place, uint32_t word) {
    for (int byte = 0; byte < WORD_BYTES; byte++)
        packed[WORD_BYTES * place + byte] = (char)(word >> 8 * byte);
}

static void put_counter(char *packed, int place, uint64_t counter) {
    put_word(packed, place, (uint32_t)counter);
    put_word(packed, place + 1, (uint32_t)(counter >> 32));
}

/* Adler-32 (RFC 1950) of all that follows the checksum. No pickle can overflow these sums. */
static uint32_t checksum(const char *packed, size_t size) {
    const uint64_t modulus = 65521;
    uint64_t sum = 1, sum_of_sums = 0;
    for (size_t at = WORD_BYTES; at < size; at++) {
        sum += (uint8_t)packed[at];
        sum_of_sums += sum;
    }
    return (uint32_t)(sum_of_sums % modulus << 16 | sum % modulus);
}

static int seal(char *packed, int size) {
    put_word(packed, FORMAT, PY_PACKED_FORMAT);
    put_word(packed, STREAM_NUMBER, STREAM);
    put_word(packed, CHECKSUM, checksum(packed, (size_t)size));
    return size;
}

static bool is_sealed(const char *packed, size_t size) {
    return word_at(packed, FORMAT) == PY_PACKED_FORMAT &&
           word_at(packed, STREAM_NUMBER) == STREAM &&
           word_at(packed, CHECKSUM) == checksum(packed, size);
}

/* Generators ----------------------------------------------------------------------------------- */

static int pack_rng(const fc_rng *rng, char *out) {
    put_word(out, ROUNDS, (uint32_t)rng->rounds);
    for (int i = 0; i < KEY_WORDS; i++)
        put_word(out, KEY + i, rng->key[i]);
    put_counter(out, ROW, rng->row);
    put_counter(out, DRAWN, rng->drawn);
    put_counter(out, SPAWNED, rng->spawned);
    return seal(out, PY_PACKED_RNG_BYTES);
}

int py_rng_pack(py_rng *self, char *out) {
    int size;
    WITH_RNG(self, size = pack_rng(rng, out));
    return size;
}

int py_rng_unpack(int backend, py_rng *self, const char *packed, size_t size) {
    if (size != PY_PACKED_RNG_BYTES || !is_sealed(packed, size))
        return FC_BAD_ARGUMENT;
    return py_rng_set(backend, self, packed + WORD_BYTES * KEY, (int)word_at(packed, ROUNDS),
                      counter_at(packed, ROW), counter_at(packed, DRAWN),
                      counter_at(packed, SPAWNED));
}

/* Lists ---------------------------------------------------------------------------------------- */

static int pack_list(const py_list *self, py_rng *generator, int room, char *out) {
    const fc_list *parts[] = {&self->list, &self->built, &self->tray};
    int size = WORD_BYTES * LIST_WORDS;
    if (size + self->list.length + self->built.length + self->tray.length + PY_PACKED_RNG_BYTES >
        room)
        return FC_FULL;
    put_word(out, CAPACITY, (uint32_t)(self->grows ? PY_GROWS : self->list.capacity));
    put_word(out, FLAGS, self->list.flags);
    put_word(out, PERSISTENT, self->list.persistent);
    put_word(out, EPHEMERAL, self->list.ephemeral);
    put_word(out, SHUFFLED, self->recipe.shuffled);
    put_word(out, BURN, (uint32_t)self->recipe.burn);
    put_word(out, BEHIND_CUT, (uint32_t)self->recipe.behind_cut);
    for (int part = 0; part <= TRAY - CARDS; part++) {
        put_word(out, CARDS + part, (uint32_t)parts[part]->length);
        size += fc_read_places(parts[part]->cards, all_of(parts[part]), (fc_card *)out + size);
    }
    return seal(out, size) + (generator ? py_rng_pack(generator, out + size) : 0);
}

/* Returns the size, or FC_FULL. Unless `generator` is NULL, it follows, from the same moment. */
int py_list_pack(py_list *self, py_rng *generator, int room, char *out) {
    RETURN_LOCKED(int, pack_list(self, generator, room, out));
}

static bool has_sound_header(const char *packed, size_t size, bool has_tray) {
    if (size < WORD_BYTES * LIST_WORDS)
        return false;
    size_t expected = WORD_BYTES * LIST_WORDS;
    for (int part = CARDS; part <= TRAY; part++) {
        if (word_at(packed, part) > FC_MAX_CARDS)
            return false;
        expected += word_at(packed, part);
    }
    uint32_t capacity = word_at(packed, CAPACITY), built = word_at(packed, BUILT);
    return size == expected && is_sealed(packed, size) &&
           (capacity == (uint32_t)PY_GROWS || capacity <= FC_MAX_CARDS) &&
           word_at(packed, FLAGS) <= (FC_IS_READ_ONLY | FC_IS_UNIQUE | FC_IS_SORTED) &&
           word_at(packed, SHUFFLED) <= 1 && word_at(packed, BURN) <= built &&
           word_at(packed, BEHIND_CUT) <= built &&
           (has_tray || word_at(packed, BURN) + word_at(packed, TRAY) == 0);
}

static int unpack_list(py_list *fresh, const char *packed) {
    int length = (int)word_at(packed, CARDS), built = (int)word_at(packed, BUILT);
    int tray = (int)word_at(packed, TRAY), burn = (int)word_at(packed, BURN);
    const fc_card *cards = (const fc_card *)packed + WORD_BYTES * LIST_WORDS;
    const fc_card *record = cards + length + built;
    int burned = fc_min(burn, tray);
    for (int at = 0; at < burned; at++)
        if (record[at] > GAP)
            return FC_BAD_ARGUMENT;
    if (!fc_are_codes(cards + length, built) || !fc_are_codes(record + burned, tray - burned))
        return FC_BAD_ARGUMENT;
    if (!start_list(fresh, (int)word_at(packed, CAPACITY), length) ||
        !grow(fresh, &fresh->built, built) || !grow(fresh, &fresh->tray, fc_max(tray, burn)))
        return PY_NO_MEMORY;

    fresh->list.flags = word_at(packed, FLAGS) & FC_IS_UNIQUE;
    if (overwrite(fresh, (const char *)cards, length) < 0)
        return FC_BAD_ARGUMENT;
    fresh->list.flags = word_at(packed, FLAGS);
    fresh->list.persistent = word_at(packed, PERSISTENT);
    fresh->list.ephemeral = word_at(packed, EPHEMERAL);
    fresh->built.length = fc_read_places(cards, (fc_places){length, 1, built}, fresh->built.cards);
    fresh->tray.length = fc_read_places(record, (fc_places){0, 1, tray}, fresh->tray.cards);
    fresh->recipe = (py_recipe){word_at(packed, SHUFFLED), burn, (int)word_at(packed, BEHIND_CUT)};
    return FC_OK;
}

/* Makes the list new, from what py_list_pack wrote without a generator. */
int py_list_unpack(py_list *self, bool has_tray, const char *packed, size_t size) {
    py_list fresh = {.has_tray = has_tray};
    int status =
        has_sound_header(packed, size, has_tray) ? unpack_list(&fresh, packed) : FC_BAD_ARGUMENT;
    if (status == FC_OK)
        replace_contents(self, &fresh);
    else
        py_list_release(&fresh);
    return status;
}
