/* The Hand type: its slots, and the shortcuts for its methods. */
#include "shortcuts.h"

#include <string.h>

PyObject *new_hand(module_state *state, fc_hand mask) {
    hand_object *self = PyObject_GC_New(hand_object, state->hand);
    if (self) {
        self->state = state;
        self->mask = mask;
        PyObject_GC_Track(self);
    }
    return (PyObject *)self;
}

/* This function's address marks the Hand type, so it must differ from untrack_and_free's. */
static void hand_dealloc(PyObject *self) {
    ((hand_object *)self)->state = NULL;
    untrack_and_free(self);
}

static PyObject *get_mask(PyObject *object, void *unused) {
    (void)unused;
    const hand_object *self = (hand_object *)object;
    if (!self->state)
        return PyErr_Format(PyExc_AttributeError, "this Hand was made without its cards");
    return PyLong_FromUnsignedLongLong(self->mask);
}

static int set_mask(PyObject *object, PyObject *value, void *unused) {
    (void)unused;
    fc_hand mask = PyLong_AsUnsignedLongLong(value ? value : Py_None);
    if (mask == UINT64_MAX && PyErr_Occurred())
        return -1;
    ((hand_object *)object)->mask = mask;
    ((hand_object *)object)->state = state_of(object, hand_dealloc);
    return 0;
}

/* Operators ------------------------------------------------------------------------------------ */

typedef struct {
    module_state *state; /* NULL if the operands are not of the usual kinds */
    fc_hand left, right;
} operands;

FC_INLINE bool is_plain_hand(PyObject *object) {
    return PyType_GetSlot(Py_TYPE(object), Py_tp_dealloc) == (void *)hand_dealloc;
}

FC_INLINE operands read_operands(PyObject *left, fc_hand left_suit_cards, PyObject *right,
                                 fc_hand right_suit_cards) {
    PyObject *hand = is_plain_hand(left) ? left : is_plain_hand(right) ? right : NULL;
    operands found = {hand ? ((hand_object *)hand)->state : NULL, 0, 0};
    if (found.state && !(read_operand(found.state, left, left_suit_cards, &found.left) &&
                         read_operand(found.state, right, right_suit_cards, &found.right)))
        found.state = NULL;
    return found;
}

static PyObject *hand_over_operator(PyObject *left, PyObject *right, const char *name,
                                    const char *reflected_name) {
    return state_of(left, hand_dealloc) ? call_wrapper(left, name, right)
                                        : call_wrapper(right, reflected_name, left);
}

static PyObject *hand_or(PyObject *left, PyObject *right) {
    operands o = read_operands(left, WITHOUT_LOW_ACE, right, WITHOUT_LOW_ACE);
    return o.state ? new_hand(o.state, o.left | o.right)
                   : hand_over_operator(left, right, "__or__", "__ror__");
}

static PyObject *hand_and(PyObject *left, PyObject *right) {
    operands o = read_operands(left, WITH_LOW_ACE, right, WITH_LOW_ACE);
    return o.state ? new_hand(o.state, o.left & o.right)
                   : hand_over_operator(left, right, "__and__", "__rand__");
}

static PyObject *hand_subtract(PyObject *left, PyObject *right) {
    operands o = read_operands(left, WITHOUT_LOW_ACE, right, WITH_LOW_ACE);
    return o.state ? new_hand(o.state, o.left & ~o.right)
                   : hand_over_operator(left, right, "__sub__", "__rsub__");
}

static PyObject *hand_xor(PyObject *left, PyObject *right) {
    operands o = read_operands(left, WITHOUT_LOW_ACE, right, WITHOUT_LOW_ACE);
    return o.state ? new_hand(o.state, o.left ^ o.right)
                   : hand_over_operator(left, right, "__xor__", "__rxor__");
}

static PyObject *hand_compare(PyObject *object, PyObject *other, int operation) {
    const module_state *state = ((hand_object *)object)->state;
    fc_hand ours, may_hold, must_hold;
    if (!state || !read_hand(state, object, &ours))
        return call_wrapper(object, COMPARISON_NAMES[operation], other);
    if (operation == Py_EQ || operation == Py_NE) {
        if (read_hand(state, other, &must_hold))
            return new_bool((ours == must_hold) == (operation == Py_EQ));
    } else if (read_operand(state, other, WITH_LOW_ACE, &may_hold) &&
               read_operand(state, other, WITHOUT_LOW_ACE, &must_hold)) {
        bool is_subset = !(ours & ~may_hold), is_superset = !(must_hold & ~ours);
        if (operation == Py_LE || operation == Py_GE)
            return new_bool(operation == Py_LE ? is_subset : is_superset);
        return new_bool(operation == Py_LT ? is_subset && !is_superset : is_superset && !is_subset);
    }
    return call_wrapper(object, COMPARISON_NAMES[operation], other);
}

/* The hash of the mask as an int, which Python takes modulo a Mersenne prime. */
static Py_hash_t hand_hash(PyObject *object) {
    const hand_object *self = (hand_object *)object;
    const uint64_t modulus = (UINT64_C(1) << (sizeof(Py_hash_t) == 8 ? 61 : 31)) - 1;
    return self->state ? (Py_hash_t)(self->mask % modulus)
                       : call_wrapper_for_number(object, "__hash__", NULL);
}

/* A Hand as a sequence ------------------------------------------------------------------------- */

static Py_ssize_t hand_length(PyObject *object) {
    const hand_object *self = (hand_object *)object;
    return self->state ? fc_popcount(self->mask) : call_wrapper_for_number(object, "__len__", NULL);
}

static int hand_is_true(PyObject *object) {
    const hand_object *self = (hand_object *)object;
    return self->state ? self->mask != 0 : (int)call_wrapper_for_number(object, "__bool__", NULL);
}

static int hand_contains(PyObject *object, PyObject *card) {
    const hand_object *self = (hand_object *)object;
    int code = self->state ? read_card_or_text(self->state, card) : -1;
    return code >= 0 ? fc_hand_has(self->mask, (fc_card)code)
                     : (int)call_wrapper_for_number(object, "__contains__", card);
}

static PyObject *hand_slice(module_state *state, fc_hand mask, fc_slice slice) {
    fc_card codes[FC_CODES];
    fc_places at = fc_places_of(slice, fc_hand_to_cards(mask, codes));
    fc_hand part = 0;
    for (int i = 0; i < at.count; i++)
        part |= fc_hand_of(codes[at.first + i * at.step]);
    return new_hand(state, part);
}

static PyObject *hand_item(PyObject *object, PyObject *where) {
    const hand_object *self = (hand_object *)object;
    PyObject *result = HAND_OVER;
    fc_slice slice;
    int index;
    if (self->state && PySlice_Check(where)) {
        if (Py_TYPE(object) == self->state->hand && read_slice(where, &slice))
            result = hand_slice(self->state, self->mask, slice);
    } else if (self->state && read_index(where, &index)) {
        result = card_or_hand_over(self->state, fc_hand_get(self->mask, index));
    }
    return result || PyErr_Occurred() ? result : call_wrapper(object, "__getitem__", where);
}

/* C code such as NumPy's looks for this slot to tell that a Hand is a sequence. */
static PyObject *hand_item_at(PyObject *self, Py_ssize_t place) {
    PyObject *index = PyLong_FromSsize_t(place);
    PyObject *card = index ? hand_item(self, index) : NULL;
    Py_XDECREF(index);
    return card;
}

static PyObject *hand_iterate(PyObject *object) {
    module_state *state = ((hand_object *)object)->state;
    fc_hand mask;
    fc_card codes[FC_CODES];
    return state && read_hand(state, object, &mask)
               ? new_iterator(state, codes, fc_hand_to_cards(mask, codes))
               : call_wrapper(object, "__iter__", NULL);
}

static PyGetSetDef ATTRIBUTES[] = {
    {"_mask", get_mask, set_mask, NULL, NULL},
    {NULL, NULL, NULL, NULL, NULL},
};
static PyType_Slot SLOTS[] = {
    {Py_tp_dealloc, (void *)hand_dealloc},
    {Py_tp_traverse, (void *)traverse_type},
    {Py_tp_getset, ATTRIBUTES},
    {Py_nb_or, (void *)hand_or},
    {Py_nb_and, (void *)hand_and},
    {Py_nb_subtract, (void *)hand_subtract},
    {Py_nb_xor, (void *)hand_xor},
    {Py_nb_bool, (void *)hand_is_true},
    {Py_tp_richcompare, (void *)hand_compare},
    {Py_tp_hash, (void *)hand_hash},
    {Py_tp_iter, (void *)hand_iterate},
    {Py_sq_length, (void *)hand_length},
    {Py_sq_contains, (void *)hand_contains},
    {Py_sq_item, (void *)hand_item_at},
    {Py_mp_subscript, (void *)hand_item},
    {0, NULL},
};

PyType_Spec HAND_SPEC = {
    .name = "fastcards.Hand",
    .basicsize = sizeof(hand_object),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_BASETYPE,
    .slots = SLOTS,
};

/* Methods -------------------------------------------------------------------------------------- */

/* Hand.__new__(cls, cards) */
static PyObject *hand_new(const shortcut *self, PyObject *const *arguments) {
    fc_hand mask;
    if (arguments[0] != (PyObject *)self->state->hand ||
        !read_mask(self->state, arguments[1], &mask))
        return HAND_OVER;
    return new_hand(self->state, mask);
}

/* hand_of(mask) */
static PyObject *hand_of(const shortcut *self, PyObject *const *arguments) {
    fc_hand mask;
    return read_uint64(arguments[0], &mask) ? new_hand(self->state, mask) : HAND_OVER;
}

/* Hand.from_mask(cls, mask) */
static PyObject *hand_from_mask(const shortcut *self, PyObject *const *arguments) {
    uint64_t mask;
    if (arguments[0] != (PyObject *)self->state->hand || !read_uint64(arguments[1], &mask))
        return HAND_OVER;
    /* The wrapper refuses an item of an array that is too narrow for masks. */
    bool may_be_narrow = mask <= UINT32_MAX && !PyLong_Check(arguments[1]);
    return may_be_narrow ? HAND_OVER : new_hand(self->state, mask);
}

/* hands_of(masks), whose argument is an array("Q") */
static PyObject *hands_of(const shortcut *self, PyObject *const *arguments) {
    Py_buffer masks;
    if (PyObject_GetBuffer(arguments[0], &masks, PyBUF_SIMPLE) < 0)
        return NULL;
    Py_ssize_t count = masks.len / (Py_ssize_t)sizeof(fc_hand);
    PyObject *hands = PyList_New(count);
    for (Py_ssize_t i = 0; hands && i < count; i++) {
        fc_hand mask;
        memcpy(&mask, (const char *)masks.buf + sizeof mask * (size_t)i, sizeof mask);
        PyObject *hand = new_hand(self->state, mask);
        if (hand)
            PyList_SetItem(hands, i, hand);
        else
            Py_CLEAR(hands);
    }
    PyBuffer_Release(&masks);
    return hands;
}

/* Hand.isdisjoint(self, other) */
static PyObject *hand_is_disjoint(const shortcut *self, PyObject *const *arguments) {
    fc_hand ours, theirs;
    bool is_usual = read_hand(self->state, arguments[0], &ours) &&
                    read_operand(self->state, arguments[1], WITH_LOW_ACE, &theirs);
    return is_usual ? new_bool(!(ours & theirs)) : HAND_OVER;
}

/* Hand.choice(self, rng) */
static PyObject *hand_choice(const shortcut *self, PyObject *const *arguments) {
    fc_hand mask;
    py_rng *rng = read_rng(self->state, arguments[1]);
    if (!rng || !read_hand(self->state, arguments[0], &mask) || !mask)
        return HAND_OVER;
    return card_or_hand_over(self->state, py_choice(rng, mask));
}

/* Hand.sample(self, count, rng) */
static PyObject *hand_sample(const shortcut *self, PyObject *const *arguments) {
    fc_hand mask;
    long long count;
    py_rng *rng = read_rng(self->state, arguments[2]);
    if (!rng || !read_hand(self->state, arguments[0], &mask) ||
        !read_int(arguments[1], 0, fc_popcount(mask), &count))
        return HAND_OVER;
    const char size = (char)count;
    PyObject *sample = new_hand(self->state, 0);
    if (sample && py_deal(rng, mask, &size, 1, &((hand_object *)sample)->mask) != FC_OK)
        Py_CLEAR(sample);
    return sample;
}

const shortcut_entry HAND_SHORTCUTS[] = {
    {"Hand.__new__", hand_new},
    {"Hand.from_mask", hand_from_mask},
    {"hand_of", hand_of},
    {"hands_of", hands_of},
    {"Hand.isdisjoint", hand_is_disjoint},
    {"Hand.choice", hand_choice},
    {"Hand.sample", hand_sample},
    {NULL, NULL},
};
