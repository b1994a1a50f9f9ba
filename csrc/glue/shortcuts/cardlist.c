/* The slots of CardList, and the shortcuts for its methods. A refusal by the core has changed
 * nothing, so the wrapper can make the same call again, and say why it fails. */
#include "shortcuts.h"

#include <stdlib.h>

#define STATE_OF_LIST(object) (((holder_object *)(object))->state)

/* Returns the new list if the core has filled it, and otherwise HAND_OVER. */
static PyObject *filled(PyObject *blank, int status) {
    if (status < 0)
        Py_CLEAR(blank);
    return blank;
}

/* Puts the cards of an argument in the place of a slice. Returns a status. */
static int replace(const module_state *state, py_list *list, fc_slice slice, PyObject *cards) {
    fc_card codes[MAX_QUICK_CARDS];
    int count = list ? read_cards(state, cards, codes, MAX_QUICK_CARDS) : -1;
    return count < 0 ? count : py_list_replace(list, slice, (const char *)codes, count);
}

/* Slots ---------------------------------------------------------------------------------------- */

static Py_ssize_t list_length(PyObject *self) {
    py_list *list = list_in(self);
    return list ? py_list_length(list) : call_wrapper_for_number(self, "__len__", NULL);
}

static int list_contains(PyObject *self, PyObject *card) {
    py_list *list = list_in(self);
    int code = list ? read_card_or_text(STATE_OF_LIST(self), card) : -1;
    return code >= 0 ? py_list_find(list, FC_WHOLE, code) >= 0
                     : (int)call_wrapper_for_number(self, "__contains__", card);
}

static PyObject *list_item(PyObject *self, PyObject *where) {
    module_state *state = STATE_OF_LIST(self);
    py_list *list = list_in(self);
    PyObject *result = HAND_OVER;
    fc_slice slice;
    int index;
    if (list && PySlice_Check(where)) {
        if (read_slice(where, &slice) &&
            (result = new_blank(state, state->cardlist, state->process_rng)))
            result = filled(result, py_list_slice(list, slice, list_in(result)));
    } else if (list && read_index(where, &index)) {
        result = card_or_hand_over(state, py_list_get(list, index));
    }
    return result || PyErr_Occurred() ? result : call_wrapper(self, "__getitem__", where);
}

/* `value` is NULL for a deletion. Returns a status. */
static int change_item(module_state *state, py_list *list, PyObject *where, PyObject *value) {
    fc_slice slice;
    int index;
    if (PySlice_Check(where)) {
        if (!read_slice(where, &slice))
            return -1;
        return value ? replace(state, list, slice, value) : py_list_take(list, slice, NULL);
    }
    if (!read_index(where, &index))
        return -1;
    if (!value)
        return py_list_pop(list, index);
    int code = read_card_or_text(state, value);
    return code < 0 ? code : py_list_set(list, index, code);
}

static int list_change_item(PyObject *self, PyObject *where, PyObject *value) {
    module_state *state = STATE_OF_LIST(self);
    py_list *list = state ? read_plain_list(state, self) : NULL;
    if (list && change_item(state, list, where, value) >= 0)
        return 0;
    const char *name = value ? "__setitem__" : "__delitem__";
    PyObject *result = PyErr_Occurred() ? NULL : call_wrapper_with(self, name, where, value);
    Py_XDECREF(result);
    return result ? 0 : -1;
}

static PyObject *list_iterate(PyObject *self) {
    module_state *state = STATE_OF_LIST(self);
    fc_card codes[MAX_QUICK_CARDS];
    int count = state ? read_cards(state, self, codes, MAX_QUICK_CARDS) : -1;
    return count >= 0 ? new_iterator(state, codes, count) : call_wrapper(self, "__iter__", NULL);
}

static PyObject *list_compare(PyObject *self, PyObject *other, int operation) {
    const module_state *state = STATE_OF_LIST(self);
    bool is_usual =
        state && (operation == Py_EQ || (operation == Py_NE && is_plain_pile(state, self)));
    py_list *theirs = is_usual ? read_list(state, other) : NULL;
    return theirs ? new_bool(py_list_equal(list_in(self), theirs) == (operation == Py_EQ))
                  : call_wrapper(self, COMPARISON_NAMES[operation], other);
}

/* A list and any cards, in one order or the other. */
static PyObject *join(module_state *state, py_list *list, PyObject *cards, bool cards_first) {
    fc_card codes[MAX_QUICK_CARDS];
    py_list *other = read_list(state, cards), on_stack;
    if (!other) {
        int count = read_cards(state, cards, codes, MAX_QUICK_CARDS);
        if (count < 0)
            return HAND_OVER;
        on_stack = (py_list){.list = {.cards = codes, .length = count}};
        other = &on_stack;
    }
    py_list *first = cards_first ? other : list, *second = cards_first ? list : other;
    PyObject *joined = new_blank(state, state->cardlist, state->process_rng);
    return joined ? filled(joined, py_list_join(first, second, list_in(joined))) : NULL;
}

/* Whether it is a CardList, of any subclass. */
static bool is_list(PyObject *object) {
    const module_state *state = state_of(object, holder_dealloc);
    return state && PyObject_TypeCheck(object, state->list_base);
}

static PyObject *list_add(PyObject *left, PyObject *right) {
    if (PyList_CheckExact(left)) /* which goes on to extend itself, for += */
        return Py_NewRef(Py_NotImplemented);
    bool is_reflected = !is_list(left);
    PyObject *self = is_reflected ? right : left, *cards = is_reflected ? left : right;
    PyObject *result = HAND_OVER;
    if (list_in(self) && !(is_reflected && PyAnySet_CheckExact(cards)))
        result = join(STATE_OF_LIST(self), list_in(self), cards, is_reflected);
    return result || PyErr_Occurred()
               ? result
               : call_wrapper(self, is_reflected ? "__radd__" : "__add__", cards);
}

static PyObject *list_add_in_place(PyObject *self, PyObject *cards) {
    const module_state *state = STATE_OF_LIST(self);
    return state && replace(state, read_plain_list(state, self), FC_AT_END, cards) == FC_OK
               ? Py_NewRef(self)
               : call_wrapper(self, "__iadd__", cards);
}

/* Writes those of a pile's cards that are in `mask`. Returns how many, or -1. */
static int read_among(const module_state *state, PyObject *pile, fc_hand mask,
                      fc_card codes[MAX_QUICK_CARDS]) {
    py_list *list = read_list(state, pile);
    int count = list ? py_list_read(list, FC_WHOLE, MAX_QUICK_CARDS, (char *)codes) : -1, kept = 0;
    for (int i = 0; i < count; i++) {
        codes[kept] = codes[i];
        kept += fc_hand_has(mask, codes[i]);
    }
    return count < 0 ? -1 : kept;
}

static PyObject *list_and(PyObject *left, PyObject *right) {
    bool is_reflected = !is_list(left);
    PyObject *self = is_reflected ? right : left, *other = is_reflected ? left : right;
    module_state *state = STATE_OF_LIST(self);
    fc_card codes[MAX_QUICK_CARDS];
    fc_hand mask;
    int count = state && read_operand(state, other, WITH_LOW_ACE, &mask)
                    ? read_among(state, self, mask, codes)
                    : -1;
    if (count < 0)
        return call_wrapper(self, is_reflected ? "__rand__" : "__and__", other);
    PyObject *made = new_blank(state, state->cardlist, state->process_rng);
    if (made && py_list_init(list_in(made), PY_GROWS, false, 0, (const char *)codes, count) < 0) {
        Py_DECREF(made);
        return PyErr_NoMemory();
    }
    return made;
}

static PyType_Slot SLOTS[] = {
    {Py_tp_traverse, (void *)holder_traverse},
    {Py_tp_clear, (void *)holder_clear},
    {Py_tp_dealloc, (void *)holder_dealloc},
    {Py_sq_length, (void *)list_length},
    {Py_sq_contains, (void *)list_contains},
    {Py_mp_subscript, (void *)list_item},
    {Py_mp_ass_subscript, (void *)list_change_item},
    {Py_tp_iter, (void *)list_iterate},
    {Py_tp_richcompare, (void *)list_compare},
    {Py_nb_add, (void *)list_add},
    {Py_nb_inplace_add, (void *)list_add_in_place},
    {Py_nb_and, (void *)list_and},
    {0, NULL},
};

PyType_Spec LIST_SPEC = {
    .name = "fastcards._shortcuts.CardListBase",
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_BASETYPE,
    .slots = SLOTS,
};

/* Making and copying --------------------------------------------------------------------------- */

/* CardList.__init__(self, cards, capacity, unique, readonly) */
static PyObject *init(const shortcut *self, PyObject *const *arguments) {
    module_state *state = self->state;
    fc_card codes[MAX_QUICK_CARDS];
    long long capacity = PY_GROWS;
    int count = read_cards(state, arguments[1], codes, MAX_QUICK_CARDS);
    if (Py_TYPE(arguments[0]) != state->cardlist || count < 0 ||
        !(arguments[2] == Py_None || read_int(arguments[2], 0, FC_MAX_CARDS, &capacity)) ||
        !PyBool_Check(arguments[3]) || !PyBool_Check(arguments[4]))
        return HAND_OVER;
    int flags = (arguments[3] == Py_True ? FC_IS_UNIQUE : 0) |
                (arguments[4] == Py_True ? FC_IS_READ_ONLY : 0);
    py_list *list = allocate_list(state, arguments[0]);
    int status = py_list_init(list, (int)capacity, false, flags, (const char *)codes, count);
    if (status == FC_OK)
        set_list_rng(arguments[0], state->process_rng, NULL);
    return none_or_hand_over(status);
}

/* CardList.copy(self) and __copy__ */
static PyObject *copy(const shortcut *self, PyObject *const *arguments) {
    py_list *list = read_plain_list(self->state, arguments[0]);
    PyObject *rng = list ? get_list_rng(arguments[0], NULL) : NULL;
    PyObject *made = rng ? new_blank(self->state, Py_TYPE(arguments[0]), rng) : NULL;
    Py_XDECREF(rng);
    return made ? filled(made, py_list_copy(list, list_in(made))) : HAND_OVER;
}

/* Reading -------------------------------------------------------------------------------------- */

/* Returns call(list, code) for the first two arguments, or a negative number. */
FC_INLINE int with_card(const module_state *state, PyObject *const *arguments,
                        int (*call)(py_list *, int)) {
    py_list *list = read_list(state, arguments[0]);
    int code = read_card_or_text(state, arguments[1]);
    return list && code >= 0 ? call(list, code) : -1;
}

/* The codes of a Hand or a pile. Returns how many, or -1. */
static int read_collection(const module_state *state, PyObject *object,
                           fc_card codes[MAX_QUICK_CARDS]) {
    bool is_usual = is_plain_pile(state, object) || Py_TYPE(object) == state->hand;
    return is_usual ? read_cards(state, object, codes, MAX_QUICK_CARDS) : -1;
}

/* CardList.codes(self) and Hand.codes(self) */
static PyObject *codes(const shortcut *self, PyObject *const *arguments) {
    fc_card read[MAX_QUICK_CARDS];
    return bytes_or_hand_over(read, read_collection(self->state, arguments[0], read));
}

/* Collection.__reversed__(self) */
static PyObject *reversed(const shortcut *self, PyObject *const *arguments) {
    fc_card forwards[MAX_QUICK_CARDS], backwards[MAX_QUICK_CARDS];
    int count = read_collection(self->state, arguments[0], forwards);
    if (count < 0)
        return HAND_OVER;
    fc_read_places(forwards, (fc_places){count - 1, -1, count}, backwards);
    return new_iterator(self->state, backwards, count);
}

/* Collection.rank_counts(self) */
static PyObject *rank_counts(const shortcut *self, PyObject *const *arguments) {
    fc_card codes[MAX_QUICK_CARDS];
    int count = read_collection(self->state, arguments[0], codes), counts[RANKS] = {0};
    for (int i = 0; i < count; i++)
        counts[fc_rank(codes[i])]++;
    PyObject *tuple = count < 0 ? HAND_OVER : PyTuple_New(RANKS);
    for (int rank = 0; tuple && rank < RANKS; rank++)
        if (!put_in_tuple(tuple, rank, PyLong_FromLong(counts[rank])))
            Py_CLEAR(tuple);
    return tuple;
}

/* CardList.count(self, card) */
static PyObject *count_card(const shortcut *self, PyObject *const *arguments) {
    int count = with_card(self->state, arguments, py_list_count);
    fc_hand whole = count < 0 ? read_suit_or_rank(self->state, arguments[1], WITH_LOW_ACE) : 0;
    fc_card codes[MAX_QUICK_CARDS];
    return int_or_hand_over(whole ? read_among(self->state, arguments[0], whole, codes) : count);
}

/* CardList.index(self, card, start, stop) */
static PyObject *index_of(const shortcut *self, PyObject *const *arguments) {
    py_list *list = read_list(self->state, arguments[0]);
    int code = read_card_or_text(self->state, arguments[1]);
    fc_slice slice = FC_WHOLE;
    if (!list || code < 0 || !read_index(arguments[2], &slice.start) ||
        !read_index(arguments[3], &slice.stop))
        return HAND_OVER;
    return int_or_hand_over(py_list_find(list, slice, code));
}

/* Adding and removing -------------------------------------------------------------------------- */

/* CardList.append(self, card) */
static PyObject *append(const shortcut *self, PyObject *const *arguments) {
    return none_or_hand_over(with_card(self->state, arguments, py_list_append));
}

/* CardList.remove(self, card) */
static PyObject *remove_card(const shortcut *self, PyObject *const *arguments) {
    return none_or_hand_over(with_card(self->state, arguments, py_list_remove));
}

/* CardList.insert(self, index, card) */
static PyObject *insert(const shortcut *self, PyObject *const *arguments) {
    py_list *list = read_list(self->state, arguments[0]);
    int at, code = read_card_or_text(self->state, arguments[2]);
    if (!list || code < 0 || !read_index(arguments[1], &at))
        return HAND_OVER;
    const char card = (char)code;
    return none_or_hand_over(py_list_replace(list, (fc_slice){at, at, 1, abs(at)}, &card, 1));
}

/* CardList.replace(self, index, card) */
static PyObject *replace_card(const shortcut *self, PyObject *const *arguments) {
    py_list *list = read_list(self->state, arguments[0]);
    int at, code = read_card_or_text(self->state, arguments[2]);
    if (!list || code < 0 || !read_index(arguments[1], &at))
        return HAND_OVER;
    return card_or_hand_over(self->state, py_list_set(list, at, code));
}

/* CardList.extend(self, cards, count) */
static PyObject *extend(const shortcut *self, PyObject *const *arguments) {
    py_list *list = arguments[2] == Py_None ? read_list(self->state, arguments[0]) : NULL;
    return none_or_hand_over(replace(self->state, list, FC_AT_END, arguments[1]));
}

/* CardList.copy_from(self, other) */
static PyObject *copy_from(const shortcut *self, PyObject *const *arguments) {
    py_list *list = read_list(self->state, arguments[0]);
    return none_or_hand_over(replace(self->state, list, FC_WHOLE, arguments[1]));
}

/* CardList.pop(self, index) */
static PyObject *pop(const shortcut *self, PyObject *const *arguments) {
    py_list *list = read_list(self->state, arguments[0]);
    int index = -1;
    if (!list || !(arguments[1] == self->defaults[1] || read_index(arguments[1], &index)))
        return HAND_OVER;
    return card_or_hand_over(self->state, py_list_pop(list, index));
}

/* CardList.truncate(self, n) */
static PyObject *truncate_list(const shortcut *self, PyObject *const *arguments) {
    py_list *list = read_list(self->state, arguments[0]);
    int kept;
    if (!list || !read_index(arguments[1], &kept) || kept < 0)
        return HAND_OVER;
    return none_or_hand_over(py_list_take(list, (fc_slice){kept, FC_OPEN_END, 1, kept}, NULL));
}

/* CardList.clear(self) */
static PyObject *clear(const shortcut *self, PyObject *const *arguments) {
    py_list *list = read_plain_list(self->state, arguments[0]);
    return list ? none_or_hand_over(py_list_take(list, FC_WHOLE, NULL)) : HAND_OVER;
}

/* Overwriting and reordering ------------------------------------------------------------------- */

/* CardList.fill(self, count, deck), with one whole deck */
static PyObject *fill(const shortcut *self, PyObject *const *arguments) {
    fc_hand deck;
    long long packs;
    py_list *list = read_list(self->state, arguments[0]);
    if (!list || arguments[1] != Py_None || !read_deck(self->state, arguments[2], &deck, &packs))
        return HAND_OVER;
    return none_or_hand_over(py_list_fill(list, (int)packs * fc_popcount(deck), deck));
}

/* CardList.reverse(self) */
static PyObject *reverse(const shortcut *self, PyObject *const *arguments) {
    py_list *list = read_list(self->state, arguments[0]);
    return list ? none_or_hand_over(py_list_reverse(list)) : HAND_OVER;
}

/* CardList.sort(self, key, reverse) */
static PyObject *sort(const shortcut *self, PyObject *const *arguments) {
    py_list *list = read_list(self->state, arguments[0]);
    if (!list || arguments[1] != Py_None || !PyBool_Check(arguments[2]))
        return HAND_OVER;
    return none_or_hand_over(py_list_sort(list, arguments[2] == Py_True));
}

int with_rng(const module_state *state, PyObject *pile, PyObject *rng,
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

/* CardList.shuffle(self, rng, method) */
static PyObject *shuffle(const shortcut *self, PyObject *const *arguments) {
    if (arguments[2] != self->defaults[2])
        return HAND_OVER;
    return none_or_hand_over(with_rng(self->state, arguments[0], arguments[1], fisher_yates));
}

const shortcut_entry LIST_SHORTCUTS[] = {
    {"CardList.__init__", init},
    {"CardList.__copy__", copy},
    {"CardList.copy", copy},
    {"CardList.codes", codes},
    {"Hand.codes", codes},
    {"Collection.__reversed__", reversed},
    {"Collection.rank_counts", rank_counts},
    {"CardList.count", count_card},
    {"CardList.index", index_of},
    {"CardList.append", append},
    {"CardList.remove", remove_card},
    {"CardList.insert", insert},
    {"CardList.replace", replace_card},
    {"CardList.extend", extend},
    {"CardList.copy_from", copy_from},
    {"CardList.pop", pop},
    {"CardList.truncate", truncate_list},
    {"CardList.clear", clear},
    {"CardList.fill", fill},
    {"CardList.reverse", reverse},
    {"CardList.sort", sort},
    {"CardList.pop_random", pop_random},
    {"CardList.shuffle", shuffle},
    {NULL, NULL},
};
