/* Reads the usual kinds of argument, and makes the usual results. shortcuts.h has the contracts. */
#include "shortcuts.h"

bool read_int(PyObject *object, long long least, long long most, long long *value) {
    if (!PyLong_CheckExact(object))
        return false;
    int overflow;
    *value = PyLong_AsLongLongAndOverflow(object, &overflow);
    return !overflow && *value >= least && *value <= most;
}

py_rng *read_rng(const module_state *state, PyObject *object) {
    if (object == Py_None)
        object = state->process_rng;
    return PyType_IsSubtype(Py_TYPE(object), state->rng_holder) ? rng_in(object) : NULL;
}

static int read_items(const module_state *state, PyObject *sequence, fc_card *out, int room) {
    bool is_list = PyList_CheckExact(sequence);
    Py_ssize_t count = Py_SIZE(sequence);
    if (count > room)
        return -1;
    for (Py_ssize_t i = 0; i < count; i++) {
        int code =
            read_card(state, is_list ? PyList_GetItem(sequence, i) : PyTuple_GetItem(sequence, i));
        if (code < 0)
            return -1;
        out[i] = (fc_card)code;
    }
    return (int)count;
}

int read_cards(const module_state *state, PyObject *object, fc_card *out, int room) {
    int count = -1;
    fc_hand mask;
    if (PyList_CheckExact(object) || PyTuple_CheckExact(object)) {
        BEGIN_GUARD(object);
        count = read_items(state, object, out, room);
        END_GUARD();
    } else if (read_hand(state, object, &mask)) {
        if (fc_popcount(mask) <= room)
            count = fc_hand_to_cards(mask, out);
    } else if (is_plain_pile(state, object) && read_list(state, object)) {
        count = py_list_read(read_list(state, object), FC_WHOLE, room, (char *)out);
    }
    return count < 0 ? -1 : count;
}

bool read_mask(const module_state *state, PyObject *object, fc_hand *mask) {
    if (read_hand(state, object, mask))
        return true;
    fc_card codes[FC_CODES];
    int count = read_cards(state, object, codes, FC_CODES);
    return count >= 0 && fc_hand_from_cards(codes, count, mask) == FC_OK;
}

static int read_size_items(PyObject *sequence, int cards, char sizes[FC_MAX_HANDS]) {
    bool is_list = PyList_CheckExact(sequence);
    Py_ssize_t hands = Py_SIZE(sequence);
    if (hands > FC_MAX_HANDS)
        return -1;
    for (Py_ssize_t h = 0; h < hands; h++) {
        long long size;
        PyObject *item = is_list ? PyList_GetItem(sequence, h) : PyTuple_GetItem(sequence, h);
        if (!read_int(item, 0, fc_min(cards, UINT8_MAX), &size))
            return -1;
        sizes[h] = (char)size;
        cards -= (int)size;
    }
    return (int)hands;
}

int read_sizes(PyObject *object, int cards, char sizes[FC_MAX_HANDS]) {
    int hands = -1;
    if (PyList_CheckExact(object) || PyTuple_CheckExact(object)) {
        BEGIN_GUARD(object);
        hands = read_size_items(object, cards, sizes);
        END_GUARD();
    }
    return hands;
}

bool read_deck(const module_state *state, PyObject *object, fc_hand *mask, long long *packs) {
    *packs = 1;
    if (read_hand(state, object, mask))
        return true;
    PyObject *name = Py_TYPE(object) == state->deck_type ? PyObject_GetAttrString(object, "_value_")
                                                         : Py_NewRef(object);
    PyObject *contents =
        name && PyUnicode_CheckExact(name) ? PyDict_GetItem(state->deck_contents, name) : NULL;
    if (!name)
        PyErr_Clear();
    Py_XDECREF(name);
    if (!contents)
        return false;
    *mask = PyLong_AsUnsignedLongLong(PyTuple_GetItem(contents, 0));
    return read_int(PyTuple_GetItem(contents, 1), 1, FC_MAX_CARDS, packs);
}

PyObject *fill_with_cards(const module_state *state, PyObject *list, const fc_card *codes,
                          int count) {
    for (int i = 0; i < count; i++)
        PyList_SetItem(list, i, Py_NewRef(state->cards[codes[i]]));
    return list;
}

PyObject *new_card_list(const module_state *state, const fc_card *codes, int count) {
    PyObject *list = PyList_New(count);
    return list ? fill_with_cards(state, list, codes, count) : NULL;
}

PyObject *compare_numbers(long long left, long long right, int operation) {
    const bool results[] = {
        [Py_LT] = left<right, [Py_LE] = left <= right, [Py_EQ] = left == right,
                       [Py_NE] = left != right, [Py_GT] = left>
            right,
        [Py_GE] = left >= right,
    };
    return new_bool(results[operation]);
}
