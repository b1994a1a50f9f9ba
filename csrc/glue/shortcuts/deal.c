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

/* Writes the old place of each item after a shuffle. */
static void shuffle_places(py_rng *rng, uint32_t *places, int count) {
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

/* Rng.below(self, n) */
static PyObject *below(const shortcut *self, PyObject *const *arguments) {
    long long bound;
    py_rng *rng = arguments[0] == Py_None ? NULL : read_rng(self->state, arguments[0]);
    if (!rng || !read_int(arguments[1], 1, 1LL << 32, &bound))
        return HAND_OVER;
    return PyLong_FromUnsignedLong(py_rng_below(rng, (uint64_t)bound));
}

const shortcut_entry DEAL_SHORTCUTS[] = {
    {"deal", deal},
    {"shuffle", shuffle},
    {"Rng.below", below},
    {NULL, NULL},
};
