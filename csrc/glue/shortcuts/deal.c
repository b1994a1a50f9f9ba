/* Shortcuts for one deal, and for one random number. */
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

/* Rng.below(self, n) */
static PyObject *below(const shortcut *self, PyObject *const *arguments) {
    long long bound;
    py_rng *rng = arguments[0] == Py_None ? NULL : read_rng(self->state, arguments[0]);
    if (!rng || !read_int(arguments[1], 1, 1LL << 32, &bound))
        return HAND_OVER;
    return PyLong_FromUnsignedLong(py_rng_below(rng, (uint64_t)bound));
}

const shortcut_entry DEAL_SHORTCUTS[] = {{"deal", deal}, {"Rng.below", below}, {NULL, NULL}};
