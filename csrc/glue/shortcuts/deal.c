/* Shortcuts for one deal, one shuffle of a list, and one random number. */
#include "shortcuts.h"

/* deal(sizes, deck, rng) */
static PyObject *deal(const shortcut *self, PyObject *const *arguments) {
    fc_hand deck, masks[FC_MAX_HANDS];
    long long packs;
    char sizes[FC_MAX_HANDS];
    py_rng *rng = read_rng(self->state, arguments[2]);
    if (!rng || !read_deck(self->state, arguments[1], &deck, &packs) || packs != 1)
        return HAND_OVER;
    int hands = read_sizes(arguments[0], fc_popcount(deck), sizes);
    if (hands < 0)
        return HAND_OVER;

    /* The result is allocated first, so that the generator stays put if memory runs out. */
    hand_object *made[FC_MAX_HANDS];
    PyObject *result = PyTuple_New(hands);
    for (int h = 0; result && h < hands; h++) {
        made[h] = (hand_object *)new_hand(self->state, 0);
        if (made[h])
            PyTuple_SetItem(result, h, (PyObject *)made[h]);
        else
            Py_CLEAR(result);
    }
    if (!result)
        return NULL;
    if (py_deal(rng, deck, sizes, hands, masks) != FC_OK) {
        Py_DECREF(result);
        return HAND_OVER;
    }
    for (int h = 0; h < hands; h++)
        made[h]->mask = masks[h];
    return result;
}

/* Any list of at most so many items is shuffled by a byte for each. */
enum { MAX_SMALL_SHUFFLE = 256, MAX_QUICK_SHUFFLE = 1 << 20 };

void shuffle_places(py_rng *rng, uint32_t *places, int count) {
    if (count > MAX_SMALL_SHUFFLE) {
        fc_rng reserved = {0};
        py_rng_reserve(rng, 1, &reserved);
        py_shuffle_indices(&reserved, places, (uint32_t)count);
        return;
    }
    fc_card small[MAX_SMALL_SHUFFLE];
    for (int i = 0; i < count; i++)
        small[i] = (fc_card)i;
    py_shuffle(rng, small, count);
    for (int i = 0; i < count; i++)
        places[i] = small[i];
}

/* Shuffles `items`, by way of `shuffled`, a new list. Returns false if their lengths differ. */
static bool shuffle_into(py_rng *rng, PyObject *items, PyObject *shuffled, uint32_t *places) {
    int count = (int)Py_SIZE(shuffled);
    bool is_as_long;
    BEGIN_GUARD(items);
    is_as_long = Py_SIZE(items) == count;
    if (is_as_long) {
        shuffle_places(rng, places, count);
        for (int i = 0; i < count; i++)
            PyList_SetItem(shuffled, i, Py_NewRef(PyList_GetItem(items, places[i])));
    }
    END_GUARD();
    return is_as_long && PyList_SetSlice(items, 0, count, shuffled) == 0;
}

/* shuffle(items, rng) */
static PyObject *shuffle(const shortcut *self, PyObject *const *arguments) {
    PyObject *items = arguments[0];
    py_rng *rng = read_rng(self->state, arguments[1]);
    Py_ssize_t count = PyList_CheckExact(items) ? PyList_Size(items) : -1;
    if (!rng || count < 0 || count > MAX_QUICK_SHUFFLE)
        return HAND_OVER;
    uint32_t few[MAX_SMALL_SHUFFLE];
    uint32_t *places =
        count <= MAX_SMALL_SHUFFLE ? few : PyMem_Malloc((size_t)count * sizeof *places);
    PyObject *shuffled = places ? PyList_New(count) : NULL;
    bool is_done = shuffled && shuffle_into(rng, items, shuffled, places);
    Py_XDECREF(shuffled);
    if (places != few)
        PyMem_Free(places);
    return is_done ? Py_NewRef(Py_None) : HAND_OVER;
}

/* Returns (high << bits) | low. It takes over the reference to `low`, which may be NULL. */
static PyObject *join_halves(uint64_t high, PyObject *bits, PyObject *low) {
    PyObject *upper = low ? PyLong_FromUnsignedLongLong(high) : NULL;
    PyObject *shifted = upper ? PyNumber_Lshift(upper, bits) : NULL;
    PyObject *whole = shifted ? PyNumber_Or(shifted, low) : NULL;
    Py_XDECREF(low);
    Py_XDECREF(upper);
    Py_XDECREF(shifted);
    return whole;
}

/* For an int of at most 128 bits, that is more than 2**32. `bits` is the int 64. */
static PyObject *below_big(py_rng *rng, PyObject *bound, PyObject *bits) {
    enum { MOST_WORDS = 4 };
    uint64_t low = PyLong_AsUnsignedLongLongMask(bound), high;
    PyObject *upper = PyNumber_Rshift(bound, bits);
    bool is_usual = upper && read_uint64(upper, &high) && (high || low > UINT64_C(1) << 32);
    Py_XDECREF(upper);
    if (!is_usual)
        return HAND_OVER;
    high -= low-- == 0;
    uint32_t most[] = {(uint32_t)low, (uint32_t)(low >> 32), (uint32_t)high,
                       (uint32_t)(high >> 32)};
    uint32_t out[4 * MOST_WORDS];
    size_t words = most[3] ? 4 : most[2] ? 3 : 2;
    py_rng_up_to(rng, words, most, out);
    PyObject *result = PyLong_FromUnsignedLongLong(out[0] | (uint64_t)out[1] << 32);
    return words == 2
               ? result
               : join_halves(out[2] | (words == 4 ? (uint64_t)out[3] << 32 : 0), bits, result);
}

/* Rng.below(self, n). Its `data` is the int 64. */
static PyObject *below(const shortcut *self, PyObject *const *arguments) {
    long long bound;
    py_rng *rng = arguments[0] == Py_None ? NULL : read_rng(self->state, arguments[0]);
    if (rng && read_int(arguments[1], 1, 1LL << 32, &bound))
        return PyLong_FromUnsignedLong(py_rng_below(rng, (uint64_t)bound));
    bool is_big = rng && PyLong_CheckExact(arguments[1]);
    return is_big ? below_big(rng, arguments[1], PyTuple_GetItem(self->data, 0)) : HAND_OVER;
}

/* Rng.rounds */
static PyObject *rounds(const shortcut *self, PyObject *const *arguments) {
    py_rng *rng = arguments[0] == Py_None ? NULL : read_rng(self->state, arguments[0]);
    return rng ? PyLong_FromLong(py_rng_rounds(rng)) : HAND_OVER;
}

const shortcut_entry DEAL_SHORTCUTS[] = {
    {"deal", deal},         {"shuffle", shuffle}, {"Rng.below", below},
    {"Rng.rounds", rounds}, {NULL, NULL},
};
