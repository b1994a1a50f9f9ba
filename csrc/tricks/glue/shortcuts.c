/* Shortcuts for the methods of Order. The wrapper has worked out every rule as a table. */
#include "../../glue/shortcuts/shortcuts.h"
#include "glue.h"

typedef PyObject *order_function(const shortcut *self, const fc_order *tables,
                                 PyObject *const *arguments);

/* Calls `function` with the tables of the first argument. `data` has their attribute's name,
 * and then that of the trump suit. */
FC_INLINE PyObject *with_tables(const shortcut *self, PyObject *const *arguments,
                                order_function *function) {
    PyObject *packed = PyObject_GetAttr(arguments[0], PyTuple_GetItem(self->data, 0));
    PyObject *result = HAND_OVER;
    if (!packed)
        PyErr_Clear();
    else if (PyBytes_CheckExact(packed) && Py_SIZE(packed) == sizeof(fc_order))
        result = function(self, (const fc_order *)PyBytes_AsString(packed), arguments);
    Py_XDECREF(packed);
    return result;
}

/* The code of a Card that has a place in the order, or -1. */
static int read_ranked_card(const module_state *state, const fc_order *tables, PyObject *card) {
    int code = read_card(state, card);
    return code >= 0 && fc_is_ranked(tables, (fc_card)code) ? code : -1;
}

/* Order.suit_of(self, card). A trump's suit is the wrapper's `_trump`. */
static PyObject *suit_of(const shortcut *self, const fc_order *tables, PyObject *const *arguments) {
    int code = read_ranked_card(self->state, tables, arguments[1]);
    if (code < 0)
        return HAND_OVER;
    return tables->groups[code] == FC_TRUMPS
               ? PyObject_GetAttr(arguments[0], PyTuple_GetItem(self->data, 1))
               : Py_NewRef(self->state->suits[tables->groups[code]]);
}

/* Order.cards_of(self, suit) */
static PyObject *cards_of(const shortcut *self, const fc_order *tables,
                          PyObject *const *arguments) {
    PyObject *trump = PyObject_GetAttr(arguments[0], PyTuple_GetItem(self->data, 1));
    int group = !trump                  ? -1
                : trump == arguments[1] ? FC_TRUMPS
                                        : read_suit(self->state, arguments[1]);
    Py_XDECREF(trump);
    return group < 0 ? HAND_OVER : new_hand(self->state, tables->group_masks[group]);
}

/* Order.playable(self, hand, led) */
static PyObject *playable(const shortcut *self, const fc_order *tables,
                          PyObject *const *arguments) {
    fc_hand hand;
    if (!read_mask(self->state, arguments[1], &hand) || hand & ~fc_ranked_cards(tables))
        return HAND_OVER;
    if (arguments[2] == Py_None)
        return new_hand(self->state, hand);
    int led = read_ranked_card(self->state, tables, arguments[2]);
    return led < 0 ? HAND_OVER : new_hand(self->state, fc_playable(tables, hand, (fc_card)led));
}

/* The codes of cards that have an order of play, and a place in the order. Returns how many. */
static int read_trick(const module_state *state, const fc_order *tables, PyObject *trick,
                      fc_card codes[FC_MAX_HANDS]) {
    if (Py_TYPE(trick) == state->hand || PyAnySet_CheckExact(trick))
        return -1;
    int count = read_cards(state, trick, codes, FC_MAX_HANDS);
    for (int i = 0; i < count; i++)
        if (!fc_is_ranked(tables, codes[i]))
            return -1;
    return count;
}

/* Order.winner(self, trick) */
static PyObject *winner(const shortcut *self, const fc_order *tables, PyObject *const *arguments) {
    fc_card codes[FC_MAX_HANDS];
    int count = read_trick(self->state, tables, arguments[1], codes);
    return count <= 0 ? HAND_OVER : PyLong_FromLong(fc_winner(tables, codes, count));
}

/* The masks of a list or tuple of hands. Returns how many. */
static int read_hands(const module_state *state, PyObject *object, fc_hand hands[FC_MAX_HANDS]) {
    if (!is_list_or_tuple(object) || PyObject_Size(object) > FC_MAX_HANDS)
        return -1;
    PyObject *items = PySequence_Tuple(object); /* a copy, which no other thread can change */
    int seats = items && PyTuple_Size(items) <= FC_MAX_HANDS ? (int)PyTuple_Size(items) : -1;
    for (int seat = 0; seat < seats; seat++)
        if (!read_mask(state, PyTuple_GetItem(items, seat), &hands[seat]))
            seats = -1;
    Py_XDECREF(items);
    return seats;
}

/* Order.playout(self, hands, leader, trick, rng) */
static PyObject *playout(const shortcut *self, const fc_order *tables, PyObject *const *arguments) {
    module_state *state = self->state;
    fc_hand hands[FC_MAX_HANDS], won[FC_MAX_HANDS];
    fc_card trick[FC_MAX_HANDS];
    long long leader;
    py_rng *rng = read_rng(state, arguments[4]);
    int played = read_trick(state, tables, arguments[3], trick);
    int seats = rng && played >= 0 ? read_hands(state, arguments[1], hands) : -1;
    if (seats < 1 || played > seats || !read_int(arguments[2], 0, seats - 1, &leader))
        return HAND_OVER;
    fc_positions game = {hands, &(uint8_t){(uint8_t)leader}, trick, seats, played};
    if (!fc_is_position(tables, &game, 0))
        return HAND_OVER;

    /* The result is allocated first, so that the generator stays put if memory runs out. */
    PyObject *result = PyTuple_New(seats);
    for (int seat = 0; result && seat < seats; seat++) {
        PyObject *hand = new_hand(state, 0);
        if (hand)
            PyTuple_SetItem(result, seat, hand);
        else
            Py_CLEAR(result);
    }
    if (!result)
        return NULL;
    py_playout(rng, tables, &game, won);
    for (int seat = 0; seat < seats; seat++)
        ((hand_object *)PyTuple_GetItem(result, seat))->mask = won[seat];
    return result;
}

/* Order.by_rank(self, card) */
static PyObject *by_rank(const shortcut *self, const fc_order *tables, PyObject *const *arguments) {
    int code = read_ranked_card(self->state, tables, arguments[1]);
    return code < 0 ? HAND_OVER : PyLong_FromLong(tables->places_by_rank[code]);
}

/* Order.by_suit(self, card) */
static PyObject *by_suit(const shortcut *self, const fc_order *tables, PyObject *const *arguments) {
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
QUICK(playout)
QUICK(by_rank)
QUICK(by_suit)

const shortcut_entry ORDER_SHORTCUTS[] = {
    {"Order.suit_of", quick_suit_of},   {"Order.cards_of", quick_cards_of},
    {"Order.playable", quick_playable}, {"Order.winner", quick_winner},
    {"Order.playout", quick_playout},   {"Order.by_rank", quick_by_rank},
    {"Order.by_suit", quick_by_suit},   {NULL, NULL},
};
