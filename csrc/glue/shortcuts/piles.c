/* Shortcuts for the methods of CardList, Deck and Shoe. A refusal by the core has changed nothing,
 * so the wrapper can make the same call again, and say why it fails. */
#include "shortcuts.h"

#include <math.h>
#include <string.h>

/* Slots ---------------------------------------------------------------------------------------- */

Py_ssize_t list_length(PyObject *object) {
    py_list *list = list_in(object);
    return list ? py_list_length(list) : call_wrapper_for_number(object, "__len__", NULL);
}

PyObject *list_item(PyObject *object, PyObject *index) {
    const holder_object *self = (holder_object *)object;
    long long place;
    int code = -1;
    if (list_in(object) && read_int(index, -FC_MAX_CARDS, FC_MAX_CARDS, &place))
        code = py_list_get(list_in(object), (int)place);
    return code >= 0 ? Py_NewRef(self->state->cards[code])
                     : call_wrapper(object, "__getitem__", index);
}

int list_contains(PyObject *object, PyObject *card) {
    const holder_object *self = (holder_object *)object;
    int code = list_in(object) ? read_card(self->state, card) : -1;
    return code >= 0 ? py_list_count(list_in(object), code) > 0
                     : (int)call_wrapper_for_number(object, "__contains__", card);
}

/* Reading, adding and removing ----------------------------------------------------------------- */

/* CardList.__iter__(self) */
static PyObject *iterate(const shortcut *self, PyObject *const *arguments) {
    fc_card codes[MAX_QUICK_CARDS];
    int count = read_cards(self->state, arguments[0], codes, MAX_QUICK_CARDS);
    if (count < 0 || !is_plain_pile(self->state, arguments[0]))
        return HAND_OVER;
    PyObject *cards = new_card_list(self->state, codes, count);
    PyObject *iterator = cards ? PyObject_GetIter(cards) : NULL;
    Py_XDECREF(cards);
    return iterator;
}

/* CardList.append(self, card) */
static PyObject *append(const shortcut *self, PyObject *const *arguments) {
    py_list *list = read_list(self->state, arguments[0]);
    int code = read_card(self->state, arguments[1]);
    return list && code >= 0 ? none_or_hand_over(py_list_append(list, code)) : HAND_OVER;
}

/* CardList.extend(self, cards, count) */
static PyObject *extend(const shortcut *self, PyObject *const *arguments) {
    fc_card codes[MAX_QUICK_CARDS];
    py_list *list = read_list(self->state, arguments[0]);
    int count = read_cards(self->state, arguments[1], codes, MAX_QUICK_CARDS);
    if (!list || count < 0 || arguments[2] != Py_None)
        return HAND_OVER;
    return none_or_hand_over(py_list_replace(list, FC_AT_END, (const char *)codes, count));
}

/* CardList.remove(self, card) */
static PyObject *remove_card(const shortcut *self, PyObject *const *arguments) {
    py_list *list = read_list(self->state, arguments[0]);
    int code = read_card(self->state, arguments[1]);
    return list && code >= 0 ? none_or_hand_over(py_list_remove(list, code)) : HAND_OVER;
}

/* CardList.pop(self, index) */
static PyObject *pop(const shortcut *self, PyObject *const *arguments) {
    py_list *list = read_list(self->state, arguments[0]);
    long long index = -1;
    bool is_top = arguments[1] == self->defaults[1];
    if (!list || !(is_top || read_int(arguments[1], -FC_MAX_CARDS, FC_MAX_CARDS, &index)))
        return HAND_OVER;
    return card_or_hand_over(self->state, py_list_pop(list, (int)index));
}

/* CardList.sort(self, key, reverse) */
static PyObject *sort(const shortcut *self, PyObject *const *arguments) {
    py_list *list = read_list(self->state, arguments[0]);
    if (!list || arguments[1] != Py_None || arguments[2] != Py_False)
        return HAND_OVER;
    return none_or_hand_over(py_list_sort(list, false));
}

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
    if (cards &&
        py_list_take(list, (fc_slice){-1, -(int)count - 1, -1, (int)count}, (char *)codes) >= 0)
        return fill_with_cards(self->state, cards, codes, (int)count);
    Py_XDECREF(cards);
    return HAND_OVER;
}

static PyObject *put(const module_state *state, PyObject *deck, PyObject *cards, bool on_top) {
    fc_card codes[MAX_QUICK_CARDS];
    py_list *list = read_list(state, deck);
    int count = 1, code = read_card(state, cards);
    if (code >= 0)
        codes[0] = (fc_card)code;
    else
        count = read_cards(state, cards, codes, MAX_QUICK_CARDS);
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

/* Shoe.cut_card_reached(self) */
static PyObject *cut_card_reached(const shortcut *self, PyObject *const *arguments) {
    py_list *list = read_list(self->state, arguments[0]);
    return list ? new_bool(py_list_cut_card_reached(list)) : HAND_OVER;
}

/* Calls that take random numbers --------------------------------------------------------------- */

/* Returns change(list, generator), or a negative number. `rng` may be None for the list's own. */
FC_INLINE int with_rng(const module_state *state, PyObject *pile, PyObject *rng,
                       int (*change)(py_list *, py_rng *)) {
    py_list *list = read_list(state, pile);
    if (!list)
        return -1;
    rng = rng == Py_None ? get_list_rng(pile, NULL) : Py_NewRef(rng);
    py_rng *generator = rng ? read_rng(state, rng) : NULL;
    int result = generator ? change(list, generator) : -1;
    Py_XDECREF(rng);
    return result;
}

static int fisher_yates(py_list *list, py_rng *rng) {
    return py_list_shuffle(list, rng, FC_FISHER_YATES);
}

/* CardList.pop_random(self, rng) */
static PyObject *pop_random(const shortcut *self, PyObject *const *arguments) {
    int code = with_rng(self->state, arguments[0], arguments[1], py_list_pop_random);
    return card_or_hand_over(self->state, code);
}

/* CardList.fill(self, count, deck), with one whole deck */
static PyObject *fill(const shortcut *self, PyObject *const *arguments) {
    fc_hand deck;
    long long packs;
    py_list *list = read_list(self->state, arguments[0]);
    if (!list || arguments[1] != Py_None || !read_deck(self->state, arguments[2], &deck, &packs))
        return HAND_OVER;
    return none_or_hand_over(py_list_fill(list, (int)packs * fc_popcount(deck), deck));
}

/* CardList.shuffle(self, rng, method) */
static PyObject *shuffle(const shortcut *self, PyObject *const *arguments) {
    if (arguments[2] != self->defaults[2])
        return HAND_OVER;
    return none_or_hand_over(with_rng(self->state, arguments[0], arguments[1], fisher_yates));
}

/* Deck.reset(self) */
static PyObject *reset(const shortcut *self, PyObject *const *arguments) {
    return none_or_hand_over(with_rng(self->state, arguments[0], Py_None, py_list_reset));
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

/* Making and copying --------------------------------------------------------------------------- */

/* Makes `pile` an empty list that grows. Returns NULL if that fails. */
static py_list *start_list(module_state *state, PyObject *pile, PyObject *rng) {
    py_list *list = allocate_list(state, pile);
    if (!list || py_list_init(list, PY_GROWS, Py_TYPE(pile) == state->shoe, 0, NULL, 0) < 0)
        return NULL;
    set_list_rng(pile, rng == Py_None ? state->process_rng : rng, NULL);
    return list;
}

/* CardList.__init__(self, cards, capacity, unique, readonly) */
static PyObject *init_list(const shortcut *self, PyObject *const *arguments) {
    fc_card codes[MAX_QUICK_CARDS];
    int count = read_cards(self->state, arguments[1], codes, MAX_QUICK_CARDS);
    if (Py_TYPE(arguments[0]) != self->state->cardlist || count < 0 || arguments[2] != Py_None ||
        arguments[3] != Py_False || arguments[4] != Py_False)
        return HAND_OVER;
    py_list *list = start_list(self->state, arguments[0], Py_None);
    return list ? none_or_hand_over(py_list_replace(list, FC_WHOLE, (const char *)codes, count))
                : HAND_OVER;
}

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
    long long packs;
    if (!read_deck(state, deck, &mask, &packs) ||
        !(packs_given == Py_None || read_int(packs_given, 1, MAX_QUICK_CARDS, &packs)) ||
        packs * fc_popcount(mask) > MAX_QUICK_CARDS)
        return -1;
    int size = fc_hand_to_cards(mask, codes);
    for (int pack = 1; pack < packs; pack++)
        memcpy(codes + pack * size, codes, (size_t)size);
    return (int)packs * size;
}

static PyObject *start_deck(module_state *state, PyObject *deck, const fc_card *codes, int count,
                            py_recipe recipe, PyObject *rng) {
    py_rng *generator = read_rng(state, rng);
    py_list *list = generator ? start_list(state, deck, rng) : NULL;
    if (!list || py_list_set_recipe(list, (const char *)codes, count, recipe) < 0)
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

/* Shoe.__init__(self, packs, penetration, burn, rng, deck, without) */
static PyObject *init_shoe(const shortcut *self, PyObject *const *arguments) {
    fc_card codes[MAX_QUICK_CARDS];
    int count = read_new_deck(self->state, arguments[5], arguments[1], arguments[6], codes);
    double penetration = PyFloat_CheckExact(arguments[2]) ? PyFloat_AsDouble(arguments[2]) : 0;
    long long burn;
    if (Py_TYPE(arguments[0]) != self->state->shoe || count < 0 ||
        !(penetration > 0 && penetration <= 1) || !read_int(arguments[3], 0, count, &burn))
        return HAND_OVER;
    /* rint takes a half to the even side, as Python's round does. */
    py_recipe recipe = {true, (int)burn, count - (int)rint(penetration * count)};
    return start_deck(self->state, arguments[0], codes, count, recipe, arguments[4]);
}

/* CardList.copy(self) */
static PyObject *copy(const shortcut *self, PyObject *const *arguments) {
    py_list *list = read_list(self->state, arguments[0]);
    if (!list || !is_plain_pile(self->state, arguments[0]))
        return HAND_OVER;
    PyObject *rng = get_list_rng(arguments[0], NULL);
    PyObject *made = rng ? PyType_GenericAlloc(Py_TYPE(arguments[0]), 0) : NULL;
    py_list *target = made ? allocate_list(self->state, made) : NULL;
    if (target && py_list_copy(list, target) == FC_OK)
        set_list_rng(made, rng, NULL);
    else
        Py_CLEAR(made);
    Py_XDECREF(rng);
    return made;
}

const shortcut_entry PILE_SHORTCUTS[] = {
    {"CardList.__init__", init_list},
    {"CardList.__iter__", iterate},
    {"CardList.append", append},
    {"CardList.copy", copy},
    {"CardList.extend", extend},
    {"CardList.fill", fill},
    {"CardList.pop", pop},
    {"CardList.pop_random", pop_random},
    {"CardList.remove", remove_card},
    {"CardList.shuffle", shuffle},
    {"CardList.sort", sort},
    {"Deck.__init__", init_deck},
    {"Deck.cut", cut},
    {"Deck.deal", deal},
    {"Deck.draw", draw},
    {"Deck.put_bottom", put_bottom},
    {"Deck.put_top", put_top},
    {"Deck.recycle", recycle},
    {"Deck.reset", reset},
    {"Shoe.__init__", init_shoe},
    {"Shoe.cut_card_reached", cut_card_reached},
    {NULL, NULL},
};
