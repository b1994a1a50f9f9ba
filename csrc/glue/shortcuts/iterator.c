/* The iterator over a Hand or a list, which holds the cards as they were when it was made. */
#include "shortcuts.h"

#include <string.h>

typedef struct {
    PyObject_VAR_HEAD module_state *state; /* the size is the number of cards */
    Py_ssize_t next;
    fc_card codes[];
} iterator_object;

PyObject *new_iterator(module_state *state, const fc_card *codes, int count) {
    iterator_object *self = PyObject_GC_NewVar(iterator_object, state->iterator, count);
    if (self) {
        self->state = state;
        self->next = 0;
        memcpy(self->codes, codes, (size_t)count);
        PyObject_GC_Track(self);
    }
    return (PyObject *)self;
}

static PyObject *next_card(PyObject *object) {
    iterator_object *self = (iterator_object *)object;
    Py_ssize_t next = self->next;
    if (next >= Py_SIZE(object))
        return NULL;
    self->next = next + 1;
    return Py_NewRef(self->state->cards[self->codes[next]]);
}

static PyObject *length_hint(PyObject *self, PyObject *unused) {
    (void)unused;
    return PyLong_FromSsize_t(Py_SIZE(self) - ((iterator_object *)self)->next);
}

/* It pickles and copies as an iterator over a list, which is what the wrapper gives. */
static PyObject *reduce(PyObject *object, PyObject *unused) {
    (void)unused;
    const iterator_object *self = (iterator_object *)object;
    Py_ssize_t next = self->next;
    PyObject *list = new_card_list(self->state, self->codes + next, (int)(Py_SIZE(object) - next));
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

PyType_Spec ITERATOR_SPEC = {
    .name = "fastcards._shortcuts.CardIterator",
    .basicsize = sizeof(iterator_object),
    .itemsize = sizeof(fc_card),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_IMMUTABLETYPE |
             Py_TPFLAGS_DISALLOW_INSTANTIATION,
    .slots = SLOTS,
};
