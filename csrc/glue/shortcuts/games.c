/* Shortcuts for blackjack and poker. */
#include "shortcuts.h"
#include "../../poker/poker.h"

/* Blackjack ------------------------------------------------------------------------------------ */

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

/* true_count(shoe, tags) */
static PyObject *true_count(const shortcut *self, PyObject *const *arguments) {
    py_count count;
    if (!count_shoe(self, arguments, &count) || count.cards_left == 0)
        return HAND_OVER;
    return PyFloat_FromDouble((double)count.running * fc_popcount(FC_STANDARD) / count.cards_left);
}

/* Poker ---------------------------------------------------------------------------------------- */

/* poker.Value */
typedef struct {
    PyObject_HEAD unsigned long long hole, board;
    int number, game;
} value_object;

static Py_hash_t value_hash(PyObject *self) { return ((value_object *)self)->number; }

static PyObject *value_as_int(PyObject *self) {
    return PyLong_FromLong(((value_object *)self)->number);
}

static PyObject *value_compare(PyObject *self, PyObject *other, int operation) {
    /* A subclass may have overridden one comparison, from which the wrapper derives the others. */
    bool is_plain = PyType_GetSlot(Py_TYPE(self), Py_tp_richcompare) == (void *)value_compare;
    if (!is_plain || Py_TYPE(other) != Py_TYPE(self) ||
        ((value_object *)self)->game != ((value_object *)other)->game)
        return call_wrapper(self, COMPARISON_NAMES[operation], other);
    return compare_numbers(((value_object *)self)->number, ((value_object *)other)->number,
                           operation);
}

static PyMemberDef VALUE_MEMBERS[] = {
    {"_hole", T_ULONGLONG, offsetof(value_object, hole), 0, NULL},
    {"_board", T_ULONGLONG, offsetof(value_object, board), 0, NULL},
    {"_game", T_INT, offsetof(value_object, game), 0, NULL},
    {"_number", T_INT, offsetof(value_object, number), 0, NULL},
    {NULL, 0, 0, 0, NULL},
};
static PyType_Slot VALUE_SLOTS[] = {
    {Py_tp_dealloc, (void *)untrack_and_free},
    {Py_tp_traverse, (void *)traverse_type},
    {Py_tp_members, VALUE_MEMBERS},
    {Py_tp_hash, (void *)value_hash},
    {Py_tp_richcompare, (void *)value_compare},
    {Py_nb_int, (void *)value_as_int},
    {0, NULL},
};

PyType_Spec VALUE_SPEC = {
    .name = "fastcards.poker.Value",
    .basicsize = sizeof(value_object),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_BASETYPE,
    .slots = VALUE_SLOTS,
};

/* Reads a game's exact name. The wrapper supplies a dict of the names and their numbers. */
static bool read_game(const shortcut *self, PyObject *name, int *game) {
    if (!PyUnicode_CheckExact(name))
        return false;
    PyObject *number = PyDict_GetItem(PyTuple_GetItem(self->data, 0), name);
    if (number)
        *game = (int)PyLong_AsLong(number);
    return number != NULL;
}

/* evaluate(cards, board, game) */
static PyObject *evaluate(const shortcut *self, PyObject *const *arguments) {
    fc_hand cards, board = 0;
    if (!read_mask(self->state, arguments[0], &cards) ||
        (arguments[1] != self->defaults[1] && !read_mask(self->state, arguments[1], &board)))
        return HAND_OVER;
    int game = FC_HOLDEM;
    if (arguments[2] == self->defaults[2]) {
        if (board && fc_popcount(cards) == FC_MIN_OMAHA_CARDS)
            return HAND_OVER; /* for a warning */
    } else if (!read_game(self, arguments[2], &game)) {
        return HAND_OVER;
    }
    int number = py_poker_value(game, cards, board);
    if (number == FC_NO_VALUE)
        return HAND_OVER;
    value_object *value = PyObject_GC_New(value_object, self->state->value);
    if (value) {
        value->hole = cards;
        value->board = board;
        value->game = game;
        value->number = number;
        PyObject_GC_Track(value);
    }
    return (PyObject *)value;
}

const shortcut_entry GAME_SHORTCUTS[] = {
    {"total", total},
    {"running_count", running_count},
    {"true_count", true_count},
    {"evaluate", evaluate},
    {NULL, NULL},
};
