/* The owners of C memory, which serve with the shortcuts on or off.
 *
 * A CardList or an Rng derives from a holder, which has the py_list or py_rng inside it. For calls
 * through cffi, the holder makes a pointer with ffi.from_buffer, which refers to a Lease. If the
 * holder dies while such a pointer lives, the Lease inherits its memory. So the memory is freed
 * with its last reference, and never by a finalizer, which could run while another finalizer in
 * the same cycle still means to deal. */
#include "shortcuts.h"

typedef struct {
    PyObject_HEAD holder_object *holder; /* not a reference */
    bool has_inherited;                  /* the holder is dead, and only its memory is left */
} lease_object;

static void free_holder(holder_object *self) {
    if (self->kind == LIST_HOLDER)
        py_list_release(list_in((PyObject *)self));
    else if (self->kind == RNG_HOLDER)
        py_rng_release(rng_in((PyObject *)self));
    free_instance((PyObject *)self);
}

static int share_memory(PyObject *self, Py_buffer *view, int flags) {
    PyObject *holder = (PyObject *)((lease_object *)self)->holder;
    if (((holder_object *)holder)->kind == LIST_HOLDER)
        return PyBuffer_FillInfo(view, self, list_in(holder), sizeof(py_list), 0, flags);
    return PyBuffer_FillInfo(view, self, rng_in(holder), sizeof(py_rng), 0, flags);
}

static int lease_traverse(PyObject *object, visitproc visit, void *arg) {
    lease_object *self = (lease_object *)object;
    Py_VISIT(Py_TYPE(object));
    if (self->has_inherited)
        Py_VISIT(Py_TYPE((PyObject *)self->holder));
    return 0;
}

static void lease_dealloc(PyObject *object) {
    lease_object *self = (lease_object *)object;
    PyObject_GC_UnTrack(object);
    if (self->has_inherited)
        free_holder(self->holder);
    free_instance(object);
}

static PyType_Slot LEASE_SLOTS[] = {
    {Py_bf_getbuffer, (void *)share_memory},
    {Py_tp_traverse, (void *)lease_traverse},
    {Py_tp_dealloc, (void *)lease_dealloc},
    {0, NULL},
};

PyType_Spec LEASE_SPEC = {
    .name = "fastcards._shortcuts.Lease",
    .basicsize = sizeof(lease_object),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_IMMUTABLETYPE |
             Py_TPFLAGS_DISALLOW_INSTANTIATION,
    .slots = LEASE_SLOTS,
};

/* Holders -------------------------------------------------------------------------------------- */

int holder_traverse(PyObject *object, visitproc visit, void *arg) {
    holder_object *self = (holder_object *)object;
    Py_VISIT(Py_TYPE(object));
    Py_VISIT(self->rng);
    Py_VISIT(self->lease);
    Py_VISIT(self->pointer);
    return 0;
}

int holder_clear(PyObject *self) {
    Py_CLEAR(((holder_object *)self)->rng);
    return 0;
}

void holder_dealloc(PyObject *object) {
    holder_object *self = (holder_object *)object;
    PyObject_GC_UnTrack(object);
    Py_XDECREF(self->rng);
    Py_XDECREF(self->pointer);
    if (self->lease) {
        ((lease_object *)self->lease)->has_inherited = true;
        Py_DECREF(self->lease);
    } else {
        free_holder(self);
    }
}

/* Makes the holder ready for use. Its memory is zeroed, which is a valid start. */
static PyObject *allocate(PyObject *object, PyObject *unused) {
    (void)unused;
    holder_object *self = (holder_object *)object;
    module_state *state = state_of(object, holder_dealloc);
    BEGIN_GUARD(object);
    if (!self->kind) {
        self->state = state;
        self->kind = PyObject_TypeCheck(object, state->list_holder) ? LIST_HOLDER : RNG_HOLDER;
    }
    END_GUARD();
    return Py_NewRef(Py_None);
}

PyObject *new_blank(module_state *state, PyTypeObject *type, PyObject *rng) {
    PyObject *blank = PyType_GenericAlloc(type, 0);
    if (blank) {
        allocate_list(state, blank);
        ((holder_object *)blank)->rng = Py_NewRef(rng);
    }
    return blank;
}

static PyObject *not_initialized(PyObject *self) {
    return PyErr_Format(PyExc_AttributeError, "this %R was made without __init__", Py_TYPE(self));
}

/* Makes the pointer for cffi. If another thread has made one meanwhile, that one is returned. */
static PyObject *make_pointer(holder_object *self) {
    PyObject *lease = PyType_GenericAlloc(self->state->lease_type, 0);
    if (!lease)
        return NULL;
    ((lease_object *)lease)->holder = self;
    PyObject *make =
        self->kind == LIST_HOLDER ? self->state->list_pointer : self->state->rng_pointer;
    PyObject *made = PyObject_CallFunctionObjArgs(make, lease, NULL), *pointer;
    BEGIN_GUARD((PyObject *)self);
    if (made && !self->pointer) {
        self->lease = Py_NewRef(lease);
        self->pointer = Py_NewRef(made);
    }
    pointer = made ? Py_NewRef(self->pointer) : NULL;
    END_GUARD();
    Py_XDECREF(made);
    Py_DECREF(lease);
    return pointer;
}

/* The pointer is made when first asked for, since a list that only the shortcuts use needs none. */
static PyObject *get_pointer(PyObject *object, void *unused) {
    (void)unused;
    holder_object *self = (holder_object *)object;
    if (!self->kind)
        return not_initialized(object);
    PyObject *pointer;
    BEGIN_GUARD(object);
    pointer = Py_XNewRef(self->pointer);
    END_GUARD();
    return pointer ? pointer : make_pointer(self);
}

PyObject *get_list_rng(PyObject *holder, void *unused) {
    (void)unused;
    PyObject *rng;
    BEGIN_GUARD(holder);
    rng = Py_XNewRef(((holder_object *)holder)->rng);
    END_GUARD();
    return rng ? rng : not_initialized(holder);
}

int set_list_rng(PyObject *holder, PyObject *rng, void *unused) {
    (void)unused;
    PyObject *old;
    BEGIN_GUARD(holder);
    old = ((holder_object *)holder)->rng;
    ((holder_object *)holder)->rng = Py_XNewRef(rng);
    END_GUARD();
    Py_XDECREF(old);
    return 0;
}

static PyMethodDef METHODS[] = {
    {"_allocate", allocate, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};
static PyGetSetDef LIST_ATTRIBUTES[] = {
    {"_list", get_pointer, NULL, NULL, NULL},
    {"_rng", get_list_rng, set_list_rng, NULL, NULL},
    {NULL, NULL, NULL, NULL, NULL},
};
static PyType_Slot LIST_SLOTS[] = {
    {Py_tp_traverse, (void *)holder_traverse}, {Py_tp_clear, (void *)holder_clear},
    {Py_tp_dealloc, (void *)holder_dealloc},   {Py_tp_methods, METHODS},
    {Py_tp_getset, LIST_ATTRIBUTES},           {0, NULL},
};

PyType_Spec LIST_HOLDER_SPEC = {
    .name = "fastcards._shortcuts.ListHolder",
    .basicsize = sizeof(list_object),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_BASETYPE,
    .slots = LIST_SLOTS,
};

py_rng *generator_of(PyObject *object) {
    bool is_holder = state_of(object, holder_dealloc) != NULL;
    return is_holder && ((holder_object *)object)->kind == RNG_HOLDER ? rng_in(object) : NULL;
}

static PyGetSetDef RNG_ATTRIBUTES[] = {
    {"_generator", get_pointer, NULL, NULL, NULL},
    {NULL, NULL, NULL, NULL, NULL},
};
static PyType_Slot RNG_SLOTS[] = {
    {Py_tp_traverse, (void *)holder_traverse},
    {Py_tp_dealloc, (void *)holder_dealloc},
    {Py_tp_methods, METHODS},
    {Py_tp_getset, RNG_ATTRIBUTES},
    {0, NULL},
};

PyType_Spec RNG_HOLDER_SPEC = {
    .name = "fastcards._shortcuts.RngHolder",
    .basicsize = sizeof(rng_object),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_BASETYPE,
    .slots = RNG_SLOTS,
};
