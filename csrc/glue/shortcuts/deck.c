/* Shortcuts for the methods of Deck and Shoe. */
#include "shortcuts.h"

#include <string.h>

/* Making a deck -------------------------------------------------------------------------------- */

/* The codes of a new deck, pack after pack. Returns how many, or -1. */
static int read_new_deck(const module_state *state, PyObject *deck, PyObject *packs_given,
                         PyObject *without, fc_card codes[MAX_QUICK_CARDS]) {
    if (read_cards(state, without, NULL, 0) != 0)
        return -1;
    bool is_usual = packs_given == Py_None && PyUnicode_CheckExact(deck);
    PyObject *ready_made = is_usual ? PyDict_GetItem(state->deck_piles, deck) : NULL;
    if (ready_made && Py_SIZE(ready_made) <= MAX_QUICK_CARDS) {
        memcpy(codes, PyBytes_AsString(ready_made), (size_t)Py_SIZE(ready_made));
        return (int)Py_SIZE(ready_made);
    }
    fc_hand mask;
    long long packs = 1;
    int size = -1;
    if (read_deck(state, deck, &mask, &packs))
        size = fc_hand_to_cards(mask, codes);
    else if (is_list_or_tuple(deck) || is_plain_pile(state, deck))
        size = read_cards(state, deck, codes, MAX_QUICK_CARDS);
    if (size < 0 ||
        !(packs_given == Py_None || read_int(packs_given, 1, MAX_QUICK_CARDS, &packs)) ||
        packs * size > MAX_QUICK_CARDS)
        return -1;
    for (int pack = 1; pack < packs; pack++)
        memcpy(codes + pack * size, codes, (size_t)size);
    return (int)packs * size;
}

static PyObject *start_deck(module_state *state, PyObject *deck, const fc_card *codes, int count,
                            py_recipe recipe, PyObject *rng) {
    py_rng *generator = read_rng(state, rng);
    if (!generator)
        return HAND_OVER;
    py_list *list = allocate_list(state, deck);
    set_list_rng(deck, rng == Py_None ? state->process_rng : rng, NULL);
    if (py_list_init(list, PY_GROWS, Py_TYPE(deck) == state->shoe, 0, NULL, 0) < 0 ||
        py_list_set_recipe(list, (const char *)codes, count, recipe) < 0)
        return HAND_OVER;
    return none_or_hand_over(py_list_reset(list, generator));
}

/* Deck.__init__(self, deck, packs, without, shuffled, rng) */
static PyObject *init_deck(const shortcut *self, PyObject *const *arguments) {
    fc_card codes[MAX_QUICK_CARDS];
    int count = read_new_deck(self->state, arguments[1], arguments[2], arguments[3], codes);
    if (Py_TYPE(arguments[0]) != self->state->deck || count < 0 || !PyBool_Check(arguments[4]))
        return HAND_OVER;
    py_recipe recipe = {.shuffled = arguments[4] == Py_True};
    return start_deck(self->state, arguments[0], codes, count, recipe, arguments[5]);
}

/* A deck's top is its last card, so the wrapper must turn it over. */
static int read_top_first(const module_state *state, PyObject *cards,
                          fc_card codes[MAX_QUICK_CARDS]) {
    bool is_deck = Py_TYPE(cards) == state->deck || Py_TYPE(cards) == state->shoe;
    return is_deck ? -1 : read_cards(state, cards, codes, MAX_QUICK_CARDS);
}

/* Deck.stacked(cls, cards, rng) */
static PyObject *stacked(const shortcut *self, PyObject *const *arguments) {
    module_state *state = self->state;
    fc_card top_first[MAX_QUICK_CARDS], codes[MAX_QUICK_CARDS];
    int count = read_top_first(state, arguments[1], top_first);
    if (count < 0 ||
        (arguments[0] != (PyObject *)state->deck && arguments[0] != (PyObject *)state->shoe))
        return HAND_OVER;
    fc_read_places(top_first, (fc_places){count - 1, -1, count}, codes);
    PyObject *deck = PyType_GenericAlloc((PyTypeObject *)arguments[0], 0);
    PyObject *started =
        deck ? start_deck(state, deck, codes, count, (py_recipe){0}, arguments[2]) : NULL;
    if (!started)
        Py_CLEAR(deck);
    Py_XDECREF(started);
    return deck;
}

/* Deck.reset(self) */
static PyObject *reset(const shortcut *self, PyObject *const *arguments) {
    return none_or_hand_over(with_rng(self->state, arguments[0], Py_None, py_list_reset));
}

/* Deck.fill(self, count, deck), with its own cards */
static PyObject *fill(const shortcut *self, PyObject *const *arguments) {
    py_list *list = read_list(self->state, arguments[0]);
    if (!list || arguments[1] != Py_None || arguments[2] != Py_None)
        return HAND_OVER;
    return none_or_hand_over(py_list_refill(list, NULL));
}

/* Dealing -------------------------------------------------------------------------------------- */

/* Deck.draw(self) */
static PyObject *draw(const shortcut *self, PyObject *const *arguments) {
    py_list *list = read_list(self->state, arguments[0]);
    return list ? card_or_hand_over(self->state, py_list_pop(list, -1)) : HAND_OVER;
}

/* Deck.deal(self, count) */
static PyObject *deal(const shortcut *self, PyObject *const *arguments) {
    py_list *list = read_list(self->state, arguments[0]);
    long long count;
    if (!list || !read_int(arguments[1], 0, MAX_QUICK_CARDS, &count))
        return HAND_OVER;
    /* The result is allocated first, so that no card is lost if memory runs out. */
    fc_card codes[MAX_QUICK_CARDS];
    PyObject *cards = PyList_New((Py_ssize_t)count);
    if (cards && py_list_take(list, FC_TOP((int)count), (char *)codes) >= 0)
        return fill_with_cards(self->state, cards, codes, (int)count);
    Py_XDECREF(cards);
    return HAND_OVER;
}

/* Deck.peek(self, count) */
static PyObject *peek(const shortcut *self, PyObject *const *arguments) {
    py_list *list = read_list(self->state, arguments[0]);
    long long count;
    if (!list || !read_int(arguments[1], 0, MAX_QUICK_CARDS, &count))
        return HAND_OVER;
    fc_card codes[MAX_QUICK_CARDS];
    int read = py_list_read(list, FC_TOP((int)count), MAX_QUICK_CARDS, (char *)codes);
    return cards_or_hand_over(self->state, codes, read);
}

/* Shoe.dealt and Shoe.burned, whose `data` is the part */
static PyObject *read_part(const shortcut *self, PyObject *const *arguments) {
    py_list *list = read_list(self->state, arguments[0]);
    int part = (int)PyLong_AsLong(PyTuple_GetItem(self->data, 0));
    fc_card codes[MAX_QUICK_CARDS];
    int count = list ? py_list_read_part(list, part, MAX_QUICK_CARDS, (char *)codes) : -1;
    return cards_or_hand_over(self->state, codes, count);
}

/* Shoe.cut_card_reached(self) */
static PyObject *cut_card_reached(const shortcut *self, PyObject *const *arguments) {
    py_list *list = read_list(self->state, arguments[0]);
    return list ? new_bool(py_list_cut_card_reached(list)) : HAND_OVER;
}

/* Cutting and putting back --------------------------------------------------------------------- */

static PyObject *put(const module_state *state, PyObject *deck, PyObject *cards, bool on_top) {
    fc_card codes[MAX_QUICK_CARDS];
    py_list *list = read_list(state, deck);
    int count = read_top_first(state, cards, codes);
    if (!list || count < 0)
        return HAND_OVER;
    return none_or_hand_over(py_list_put(list, (const char *)codes, count, on_top));
}

/* Deck.put_top(self, cards) */
static PyObject *put_top(const shortcut *self, PyObject *const *arguments) {
    return put(self->state, arguments[0], arguments[1], true);
}

/* Deck.put_bottom(self, cards) */
static PyObject *put_bottom(const shortcut *self, PyObject *const *arguments) {
    return put(self->state, arguments[0], arguments[1], false);
}

/* Deck.cut(self, count, rng) */
static PyObject *cut(const shortcut *self, PyObject *const *arguments) {
    if (arguments[1] == Py_None)
        return none_or_hand_over(
            with_rng(self->state, arguments[0], arguments[2], py_list_cut_at_random));
    py_list *list = read_list(self->state, arguments[0]);
    long long count;
    if (!list || arguments[2] != Py_None || !read_int(arguments[1], 0, FC_MAX_CARDS, &count))
        return HAND_OVER;
    return none_or_hand_over(py_list_cut(list, (int)count));
}

/* Deck.recycle(self, discards, keep, rng) */
static PyObject *recycle(const shortcut *self, PyObject *const *arguments) {
    py_list *list = read_list(self->state, arguments[0]);
    py_list *discards = read_list(self->state, arguments[1]);
    long long keep;
    if (!list || !discards || !read_int(arguments[2], 0, FC_MAX_CARDS, &keep))
        return HAND_OVER;
    PyObject *rng =
        arguments[3] == Py_None ? get_list_rng(arguments[0], NULL) : Py_NewRef(arguments[3]);
    py_rng *generator = rng ? read_rng(self->state, rng) : NULL;
    int status = generator ? py_list_recycle(list, discards, (int)keep, generator) : -1;
    Py_XDECREF(rng);
    return none_or_hand_over(status);
}

const shortcut_entry DECK_SHORTCUTS[] = {
    {"Deck.__init__", init_deck},
    {"Deck.stacked", stacked},
    {"Deck.reset", reset},
    {"Deck.fill", fill},
    {"Deck.draw", draw},
    {"Deck.deal", deal},
    {"Deck.peek", peek},
    {"Shoe.dealt", read_part},
    {"Shoe.burned", read_part},
    {"Shoe.cut_card_reached", cut_card_reached},
    {"Deck.put_top", put_top},
    {"Deck.put_bottom", put_bottom},
    {"Deck.cut", cut},
    {"Deck.recycle", recycle},
    {NULL, NULL},
};
