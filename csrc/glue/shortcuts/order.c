/* Shortcuts for the methods of Order. The wrapper has worked out every rule as a table. */
#include "shortcuts.h"

enum { TRUMPS = SUITS, GROUPS, MAX_TRICK = 64 };

/* What an Order keeps packed in a bytes object. The cards that follow each other make a group. */
typedef struct {
    fc_hand group_masks[GROUPS];
    uint8_t groups[FC_CODES]; /* GROUPS or more for a card that has no place in the order */
    uint8_t places_by_rank[FC_CODES], places_by_suit[FC_CODES];
} order_tables;

typedef PyObject *order_function(const shortcut *self, const order_tables *tables,
                                 PyObject *const *arguments);

/* Calls `function` with the tables of the first argument. `data` has their attribute's name,
 * and then that of the trump suit. */
FC_INLINE PyObject *with_tables(const shortcut *self, PyObject *const *arguments,
                                order_function *function) {
    PyObject *packed = PyObject_GetAttr(arguments[0], PyTuple_GetItem(self->data, 0));
    PyObject *result = HAND_OVER;
    if (!packed)
        PyErr_Clear();
    else if (PyBytes_CheckExact(packed) && Py_SIZE(packed) == sizeof(order_tables))
        result = function(self, (const order_tables *)PyBytes_AsString(packed), arguments);
    Py_XDECREF(packed);
    return result;
}

/* The code of a Card that has a place in the order, or -1. */
static int read_ranked_card(const module_state *state, const order_tables *tables, PyObject *card) {
    int code = read_card(state, card);
    return code >= 0 && tables->groups[code] < GROUPS ? code : -1;
}

/* Order.suit_of(self, card). A trump's suit is the wrapper's `_trump`. */
static PyObject *suit_of(const shortcut *self, const order_tables *tables,
                         PyObject *const *arguments) {
    int code = read_ranked_card(self->state, tables, arguments[1]);
    if (code < 0)
        return HAND_OVER;
    return tables->groups[code] == TRUMPS
               ? PyObject_GetAttr(arguments[0], PyTuple_GetItem(self->data, 1))
               : Py_NewRef(self->state->suits[tables->groups[code]]);
}

/* Order.cards_of(self, suit) */
static PyObject *cards_of(const shortcut *self, const order_tables *tables,
                          PyObject *const *arguments) {
    PyObject *trump = PyObject_GetAttr(arguments[0], PyTuple_GetItem(self->data, 1));
    int group = !trump ? -1 : trump == arguments[1] ? TRUMPS : read_suit(self->state, arguments[1]);
    Py_XDECREF(trump);
    return group < 0 ? HAND_OVER : new_hand(self->state, tables->group_masks[group]);
}

/* Order.playable(self, hand, led) */
static PyObject *playable(const shortcut *self, const order_tables *tables,
                          PyObject *const *arguments) {
    fc_hand hand, ranked = 0, following = 0;
    for (int group = 0; group < GROUPS; group++)
        ranked |= tables->group_masks[group];
    if (!read_mask(self->state, arguments[1], &hand) || hand & ~ranked)
        return HAND_OVER;
    if (arguments[2] != Py_None) {
        int led = read_ranked_card(self->state, tables, arguments[2]);
        if (led < 0)
            return HAND_OVER;
        following = hand & tables->group_masks[tables->groups[led]];
    }
    return new_hand(self->state, following ? following : hand);
}

/* Order.winner(self, trick) */
static PyObject *winner(const shortcut *self, const order_tables *tables,
                        PyObject *const *arguments) {
    fc_card codes[MAX_TRICK];
    int count = read_cards(self->state, arguments[1], codes, MAX_TRICK), best = 0, best_place = -1;
    if (count <= 0 || Py_TYPE(arguments[1]) == self->state->hand ||
        PyAnySet_CheckExact(arguments[1]))
        return HAND_OVER;
    for (int i = 0; i < count; i++) {
        int group = tables->groups[codes[i]];
        if (group >= GROUPS)
            return HAND_OVER;
        bool can_win = (group == tables->groups[codes[0]]) | (group == TRUMPS);
        int place = can_win ? tables->places_by_rank[codes[i]] : -1;
        best = place > best_place ? i : best;
        best_place = place > best_place ? place : best_place;
    }
    return PyLong_FromLong(best);
}

/* Order.by_rank(self, card) */
static PyObject *by_rank(const shortcut *self, const order_tables *tables,
                         PyObject *const *arguments) {
    int code = read_ranked_card(self->state, tables, arguments[1]);
    return code < 0 ? HAND_OVER : PyLong_FromLong(tables->places_by_rank[code]);
}

/* Order.by_suit(self, card) */
static PyObject *by_suit(const shortcut *self, const order_tables *tables,
                         PyObject *const *arguments) {
    int code = read_ranked_card(self->state, tables, arguments[1]);
    return code < 0 ? HAND_OVER : PyLong_FromLong(tables->places_by_suit[code]);
}

#define QUICK(function)                                                                            \
    static PyObject *quick_##function(const shortcut *self, PyObject *const *arguments) {          \
        return with_tables(self, arguments, function);                                             \
    }

QUICK(suit_of)
QUICK(cards_of)
QUICK(playable)
QUICK(winner)
QUICK(by_rank)
QUICK(by_suit)

const shortcut_entry ORDER_SHORTCUTS[] = {
    {"Order.suit_of", quick_suit_of},
    {"Order.cards_of", quick_cards_of},
    {"Order.playable", quick_playable},
    {"Order.winner", quick_winner},
    {"Order.by_rank", quick_by_rank},
    {"Order.by_suit", quick_by_suit},
    {NULL, NULL},
};
