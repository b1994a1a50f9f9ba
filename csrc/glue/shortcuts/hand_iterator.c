/* The iterator over a Hand. It has a Hand's layout, and its mask holds the cards still to come. */
#include "shortcuts.h"

static PyObject *next_card(PyObject *object) {
    hand_object *self = (hand_object *)object;
    fc_hand left = self->mask;
    if (!left)
        return NULL;
    self->mask = left & (left - 1);
    return Py_NewRef(self->state->cards[fc_lowest(left)]);
}

static PyObject *length_hint(PyObject *self, PyObject *unused) {
    (void)unused;
    return PyLong_FromLong(fc_popcount(((hand_object *)self)->mask));
}

/* It pickles and copies as an iterator over a list, which is what the wrapper gives. */
static PyObject *reduce(PyObject *object, PyObject *unused) {
    (void)unused;
    const hand_object *self = (hand_object *)object;
    fc_card codes[FC_CODES];
    PyObject *list = new_card_list(self->state, codes, fc_hand_to_cards(self->mask, codes));
    PyObject *iterator = list ? PyObject_GetIter(list) : NULL;
    PyObject *result = iterator ? PyObject_CallMethod(iterator, "__reduce__", NULL) : NULL;
    Py_XDECREF(list);
    Py_XDECREF(iterator);
    return result;
}

static PyMethodDef METHODS[] = {
    {"__length_hint__", length_hint, METH_NOARGS, NULL},
    {"__reduce__", reduce, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};
static PyType_Slot SLOTS[] = {
    {Py_tp_iter, (void *)PyObject_SelfIter},
    {Py_tp_iternext, (void *)next_card},
    {Py_tp_dealloc, (void *)untrack_and_free},
    {Py_tp_traverse, (void *)traverse_type},
    {Py_tp_methods, METHODS},
    {0, NULL},
};

PyType_Spec HAND_ITERATOR_SPEC = {
    .name = "fastcards._shortcuts.HandIterator",
    .basicsize = sizeof(hand_object),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_IMMUTABLETYPE |
             Py_TPFLAGS_DISALLOW_INSTANTIATION,
    .slots = SLOTS,
};
