/* The base of Card: its hash, its order and `|`. */
#include "shortcuts.h"

static Py_hash_t card_hash(PyObject *self) { return ((card_object *)self)->code; }

/* Cards sort by rank, and then by suit. */
static int sort_order(int code) { return SUITS * fc_rank((fc_card)code) + fc_suit((fc_card)code); }

static PyObject *card_compare(PyObject *object, PyObject *other, int operation) {
    const card_object *self = (card_object *)object;
    int other_code = self->state ? read_card(self->state, other) : -1;
    if (other_code < 0)
        return Py_NewRef(Py_NotImplemented);
    return compare_numbers(sort_order(self->code), sort_order(other_code), operation);
}

static PyObject *card_or(PyObject *left, PyObject *right) {
    /* One of the two is a Card, so if their types are the same, both are. */
    if (Py_TYPE(left) != Py_TYPE(right) || !((card_object *)left)->state)
        return Py_NewRef(Py_NotImplemented);
    const card_object *a = (card_object *)left, *b = (card_object *)right;
    return new_hand(a->state, fc_hand_of(a->code) | fc_hand_of(b->code));
}

static PyType_Slot SLOTS[] = {
    {Py_tp_hash, (void *)card_hash},
    {Py_tp_richcompare, (void *)card_compare},
    {Py_nb_or, (void *)card_or},
    {0, NULL},
};

PyType_Spec CARD_SPEC = {
    .name = "fastcards._shortcuts.CardBase",
    .basicsize = sizeof(card_object),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE,
    .slots = SLOTS,
};
