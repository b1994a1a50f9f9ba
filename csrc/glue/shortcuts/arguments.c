/* Reads the usual kinds of argument, and makes the usual results. shortcuts.h has the contracts.
 *
 * The wrapper's own readers have shortcuts here too, which speeds every method that calls them. */
#include "shortcuts.h"

#include <string.h>

/* Whether it is an integer whose __index__, if it needs one, runs no Python code. */
static bool is_integer(PyObject *object) {
    return PyLong_Check(object) ||
           (!(PyType_GetFlags(Py_TYPE(object)) & Py_TPFLAGS_HEAPTYPE) && PyIndex_Check(object));
}

/* Whether a conversion that gave `is_minus_one` has succeeded. Clears its error if not. */
static bool has_converted(bool is_minus_one) {
    if (!is_minus_one || !PyErr_Occurred())
        return true;
    PyErr_Clear();
    return false;
}

bool read_other_int(PyObject *object, long long *value) {
    return is_integer(object) && has_converted((*value = PyLong_AsLongLong(object)) == -1);
}

bool read_uint64(PyObject *object, uint64_t *value) {
    if (!is_integer(object))
        return false;
    PyObject *number = PyNumber_Index(object);
    *value = number ? PyLong_AsUnsignedLongLong(number) : UINT64_MAX;
    Py_XDECREF(number);
    return has_converted(*value == UINT64_MAX);
}

static int as_bound(Py_ssize_t bound) {
    return bound < -FC_OPEN_END ? -FC_OPEN_END : bound > FC_OPEN_END ? FC_OPEN_END : (int)bound;
}

bool read_slice(PyObject *object, fc_slice *slice) {
    Py_ssize_t start, stop, step;
    if (!PySlice_Check(object))
        return false;
    if (PySlice_Unpack(object, &start, &stop, &step) < 0) {
        if (PyErr_ExceptionMatches(PyExc_TypeError) || PyErr_ExceptionMatches(PyExc_ValueError))
            PyErr_Clear(); /* The wrapper words these. */
        return false;
    }
    *slice = (fc_slice){as_bound(start), as_bound(stop), as_bound(step), 0};
    return true;
}

py_rng *read_rng(const module_state *state, PyObject *object) {
    if (object == Py_None)
        object = state->process_rng;
    bool is_rng =
        Py_TYPE(object) == state->rng || PyType_IsSubtype(Py_TYPE(object), state->rng_holder);
    return is_rng ? rng_in(object) : NULL;
}

/* Cards ---------------------------------------------------------------------------------------- */

enum { ASCII_CHARACTERS = 128, CARD_TEXT = 2 };

/* Cards as we print them, with one space or none between two. */
static int read_text(const module_state *state, PyObject *object, fc_card *out, int room) {
    if (PyUnicode_GetLength(object) > (CARD_TEXT + 1) * room)
        return -1;
    Py_ssize_t length;
    const uint8_t *text = (const uint8_t *)PyUnicode_AsUTF8AndSize(object, &length);
    if (!text) {
        PyErr_Clear();
        return -1;
    }
    const uint8_t *codes = (const uint8_t *)PyBytes_AsString(state->code_of_text);
    int count = 0;
    /* The text ends in a zero byte, which is part of no card. */
    for (Py_ssize_t at = 0; at < length; at += CARD_TEXT) {
        at += count > 0 && text[at] == ' ';
        if (count == room || at == length || (text[at] | text[at + 1]) >= ASCII_CHARACTERS)
            return -1;
        out[count] = codes[text[at] * ASCII_CHARACTERS + text[at + 1]];
        if (out[count++] >= FC_CODES)
            return -1;
    }
    return count;
}

int read_text_of_card(const module_state *state, PyObject *object) {
    fc_card code;
    return PyUnicode_CheckExact(object) && read_text(state, object, &code, 1) == 1 ? code : -1;
}

static int read_items(const module_state *state, PyObject *sequence, fc_card *out, int room) {
    bool is_list = PyList_CheckExact(sequence);
    Py_ssize_t count = Py_SIZE(sequence);
    if (count > room)
        return -1;
    for (Py_ssize_t i = 0; i < count; i++) {
        PyObject *item = is_list ? PyList_GetItem(sequence, i) : PyTuple_GetItem(sequence, i);
        int code = read_card_or_text(state, item);
        if (code < 0)
            return -1;
        out[i] = (fc_card)code;
    }
    return (int)count;
}

static int read_set(const module_state *state, PyObject *set, fc_card *out, int room) {
    PyObject *items = PySet_Size(set) <= room ? PySequence_List(set) : NULL;
    int count = items ? read_items(state, items, out, room) : -1;
    if (!items)
        PyErr_Clear();
    Py_XDECREF(items);
    return count;
}

int read_cards(const module_state *state, PyObject *object, fc_card *out, int room) {
    int count = -1, code = read_card(state, object);
    fc_hand mask;
    if (code >= 0 && room > 0) {
        *out = (fc_card)code;
        count = 1;
    } else if (is_list_or_tuple(object)) {
        BEGIN_GUARD(object);
        count = read_items(state, object, out, room);
        END_GUARD();
    } else if (read_plain_list(state, object)) {
        count = py_list_read(list_in(object), FC_WHOLE, room, (char *)out);
    } else if (read_hand(state, object, &mask)) {
        if (fc_popcount(mask) <= room)
            count = fc_hand_to_cards(mask, out);
    } else if (PyUnicode_CheckExact(object)) {
        count = read_text(state, object, out, room);
    } else if (PyAnySet_CheckExact(object)) {
        count = read_set(state, object, out, room);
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

bool read_selection(const module_state *state, PyObject *object, fc_hand suit_cards,
                    fc_hand *mask) {
    if (!(is_list_or_tuple(object) || PyAnySet_CheckExact(object)) ||
        PyObject_Size(object) > MAX_QUICK_CARDS)
        return false;
    PyObject *items = PySequence_Tuple(object); /* a copy, which no other thread can change */
    if (!items) {
        PyErr_Clear();
        return false;
    }
    fc_hand cards = 0, whole = 0;
    bool is_usual = true;
    for (Py_ssize_t i = 0; is_usual && i < PyTuple_Size(items); i++) {
        PyObject *item = PyTuple_GetItem(items, i);
        int code = read_card(state, item);
        fc_hand selected = read_suit_or_rank(state, item, suit_cards);
        is_usual = code >= 0 ? !fc_hand_has(cards, (fc_card)code) : selected != 0;
        cards |= code >= 0 ? fc_hand_of((fc_card)code) : 0;
        whole |= selected;
    }
    Py_DECREF(items);
    *mask = cards | whole;
    return is_usual;
}

/* Decks and deals ------------------------------------------------------------------------------ */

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
    if (is_list_or_tuple(object)) {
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

/* Results -------------------------------------------------------------------------------------- */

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

PyObject *new_text(const module_state *state, const fc_card *codes, int count) {
    const char *usual_text = PyBytes_AsString(state->text_of_codes);
    char text[(CARD_TEXT + 1) * MAX_QUICK_CARDS], *next = text;
    for (int i = 0; i < count; i++, next += CARD_TEXT + 1) {
        memcpy(next, usual_text + CARD_TEXT * codes[i], CARD_TEXT);
        next[CARD_TEXT] = ' ';
    }
    return PyUnicode_FromStringAndSize(count ? text : "", count ? next - text - 1 : 0);
}

PyObject *compare_numbers(long long left, long long right, int operation) {
    if (operation == Py_EQ || operation == Py_NE)
        return new_bool((left == right) == (operation == Py_EQ));
    if (operation == Py_LT || operation == Py_GE)
        return new_bool((left < right) == (operation == Py_LT));
    return new_bool((left > right) == (operation == Py_GT));
}

/* The wrapper's readers ------------------------------------------------------------------------ */

/* code_of(card) */
static PyObject *code_of(const shortcut *self, PyObject *const *arguments) {
    return int_or_hand_over(read_card_or_text(self->state, arguments[0]));
}

/* codes_of(cards, most) */
static PyObject *codes_of(const shortcut *self, PyObject *const *arguments) {
    fc_card codes[MAX_QUICK_CARDS];
    long long most;
    if (!read_int(arguments[1], 0, FC_OPEN_END, &most))
        return HAND_OVER;
    int count = read_cards(self->state, arguments[0], codes, fc_min((int)most, MAX_QUICK_CARDS));
    return bytes_or_hand_over(codes, count);
}

/* mask_of(cards) */
static PyObject *mask_of(const shortcut *self, PyObject *const *arguments) {
    fc_hand mask;
    return read_mask(self->state, arguments[0], &mask) ? PyLong_FromUnsignedLongLong(mask)
                                                       : HAND_OVER;
}

/* Bytes that are all codes. */
static const fc_card *read_codes(PyObject *object, int *count) {
    if (!PyBytes_CheckExact(object) || Py_SIZE(object) > FC_MAX_CARDS)
        return NULL;
    const fc_card *codes = (const fc_card *)PyBytes_AsString(object);
    *count = (int)Py_SIZE(object);
    return fc_are_codes(codes, *count) ? codes : NULL;
}

/* cards_of(codes) */
static PyObject *cards_of(const shortcut *self, PyObject *const *arguments) {
    int count;
    const fc_card *codes = read_codes(arguments[0], &count);
    return codes ? new_card_list(self->state, codes, count) : HAND_OVER;
}

/* write(codes, spec), in the usual style. */
static PyObject *write_cards(const shortcut *self, PyObject *const *arguments) {
    int count;
    const fc_card *codes = read_codes(arguments[0], &count);
    if (!codes || count > MAX_QUICK_CARDS || arguments[1] != self->defaults[1])
        return HAND_OVER;
    return new_text(self->state, codes, count);
}

const shortcut_entry ARGUMENT_SHORTCUTS[] = {
    {"code_of", code_of},   {"codes_of", codes_of}, {"mask_of", mask_of},
    {"cards_of", cards_of}, {"write", write_cards}, {NULL, NULL},
};
