/* Shortcuts for blackjack. */
#include "../../glue/shortcuts/shortcuts.h"
#include "glue.h"

enum { MAX_BLACKJACK_CARDS = 32 };

/* total(cards). The wrapper supplies the rules as data: the points of each code, with 1 for an ace
 * and 0 for a card that has none; and the Totals by hard total, without an ace and with one. */
static PyObject *total(const shortcut *self, PyObject *const *arguments) {
    fc_card codes[MAX_BLACKJACK_CARDS];
    int count = read_cards(self->state, arguments[0], codes, MAX_BLACKJACK_CARDS);
    const char *points = PyBytes_AsString(PyTuple_GetItem(self->data, 0));
    int hard_total = 0;
    bool has_ace = false, is_usual = count >= 0;
    for (int i = 0; i < count; i++) {
        hard_total += points[codes[i]];
        has_ace |= points[codes[i]] == 1;
        is_usual &= points[codes[i]] != 0;
    }
    PyObject *totals = PyTuple_GetItem(self->data, 1 + has_ace);
    if (!is_usual || hard_total >= Py_SIZE(totals))
        return HAND_OVER;
    return Py_NewRef(PyTuple_GetItem(totals, hard_total));
}

/* The count of a Shoe by the default tags, which the wrapper supplies as a byte for each code. */
static bool count_shoe(const shortcut *self, PyObject *const *arguments, py_count *count) {
    py_list *shoe = read_list(self->state, arguments[0]);
    if (!shoe || !PyObject_TypeCheck(arguments[0], self->state->shoe) ||
        arguments[1] != self->defaults[1])
        return false;
    *count = py_blackjack_count(shoe, PyBytes_AsString(PyTuple_GetItem(self->data, 0)));
    return true;
}

/* running_count(seen, tags) */
static PyObject *running_count(const shortcut *self, PyObject *const *arguments) {
    py_count count;
    return count_shoe(self, arguments, &count) ? PyLong_FromLong(count.running) : HAND_OVER;
}

/* true_count(shoe, tags). The wrapper also supplies the number of cards in a pack. */
static PyObject *true_count(const shortcut *self, PyObject *const *arguments) {
    py_count count;
    if (!count_shoe(self, arguments, &count) || count.cards_left == 0)
        return HAND_OVER;
    double pack = PyLong_AsDouble(PyTuple_GetItem(self->data, 1));
    return PyFloat_FromDouble(count.running * pack / count.cards_left);
}

const shortcut_entry BLACKJACK_SHORTCUTS[] = {
    {"total", total},
    {"running_count", running_count},
    {"true_count", true_count},
    {NULL, NULL},
};
