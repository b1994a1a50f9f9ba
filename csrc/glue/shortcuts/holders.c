/* The owners of C memory, which serve with the shortcuts on or off.
 *
 * A CardList or an Rng derives from a holder, which refers to a Memory object with the py_list or
 * py_rng inside. For calls through cffi, the holder makes a pointer with ffi.from_buffer, and that
 * refers to the Memory too. So the memory is freed with its last reference, and never by a
 * finalizer, which could run while another finalizer in the same cycle still means to deal. */
#include "shortcuts.h"

typedef struct {
    PyObject_VAR_HEAD /* its size is that of the contents, in bytes */
        void (*release)(py_list *);
    uint64_t contents[];
} memory_object;

static int share_memory(PyObject *self, Py_buffer *view, int flags) {
    return PyBuffer_FillInfo(view, self, ((memory_object *)self)->contents, Py_SIZE(self), 0,
                             flags);
}

static void memory_dealloc(PyObject *object) {
    memory_object *self = (memory_object *)object;
    if (self->release)
        self->release((py_list *)self->contents);
    free_instance(object);
}

static PyType_Slot MEMORY_SLOTS[] = {
    {Py_bf_getbuffer, (void *)share_memory},
    {Py_tp_dealloc, (void *)memory_dealloc},
    {0, NULL},
};

PyType_Spec MEMORY_SPEC = {
    .name = "fastcards._shortcuts.Memory",
    .basicsize = sizeof(memory_object),
    .itemsize = 1,
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE | Py_TPFLAGS_DISALLOW_INSTANTIATION,
    .slots = MEMORY_SLOTS,
};

/* Holders -------------------------------------------------------------------------------------- */

/* The memory and the pointer cannot be part of a cycle, so the collector is not told of them. */
static int holder_traverse(PyObject *self, visitproc visit, void *arg) {
    Py_VISIT(Py_TYPE(self));
    Py_VISIT(((holder_object *)self)->rng);
    return 0;
}

static int holder_clear(PyObject *self) {
    Py_CLEAR(((holder_object *)self)->rng);
    return 0;
}

static void holder_dealloc(PyObject *object) {
    holder_object *self = (holder_object *)object;
    PyObject_GC_UnTrack(object);
    Py_XDECREF(self->rng);
    Py_XDECREF(self->pointer);
    Py_XDECREF(self->memory);
    free_instance(object);
}

/* Gives the holder zeroed memory, unless it has some. */
static void *allocate(module_state *state, PyObject *object, size_t size,
                      void (*release)(py_list *)) {
    holder_object *self = (holder_object *)object;
    memory_object *memory =
        (memory_object *)PyType_GenericAlloc(state->memory_type, (Py_ssize_t)size);
    if (!memory)
        return NULL;
    memory->release = release;
    BEGIN_GUARD(object);
    if (!self->memory) {
        self->state = state;
        self->memory = Py_NewRef((PyObject *)memory);
        self->contents = memory->contents;
    }
    END_GUARD();
    Py_DECREF(memory);
    return self->contents;
}

py_list *allocate_list(module_state *state, PyObject *holder) {
    return allocate(state, holder, sizeof(py_list), py_list_release);
}

static PyObject *allocate_list_method(PyObject *self, PyObject *unused) {
    (void)unused;
    return allocate_list(state_of(self, holder_dealloc), self) ? Py_NewRef(Py_None) : NULL;
}

static PyObject *allocate_rng_method(PyObject *self, PyObject *unused) {
    (void)unused;
    void *contents = allocate(state_of(self, holder_dealloc), self, sizeof(py_rng), NULL);
    return contents ? Py_NewRef(Py_None) : NULL;
}

static PyObject *not_initialized(PyObject *self) {
    return PyErr_Format(PyExc_AttributeError, "this %R was made without __init__", Py_TYPE(self));
}

/* The pointer for cffi. It is made when first asked for, since a deck that only the shortcuts
 * use never needs one. */
static PyObject *get_pointer(PyObject *object, void *is_list) {
    holder_object *self = (holder_object *)object;
    if (!self->contents)
        return not_initialized(object);
    PyObject *pointer;
    BEGIN_GUARD(object);
    pointer = Py_XNewRef(self->pointer);
    END_GUARD();
    if (pointer)
        return pointer;
    PyObject *make = is_list ? self->state->list_pointer : self->state->rng_pointer;
    pointer = PyObject_CallFunctionObjArgs(make, self->memory, NULL);
    BEGIN_GUARD(object);
    if (!self->pointer)
        self->pointer = Py_XNewRef(pointer);
    END_GUARD();
    return pointer;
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

static PyMethodDef LIST_METHODS[] = {
    {"_allocate", allocate_list_method, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};
static PyGetSetDef LIST_ATTRIBUTES[] = {
    {"_list", get_pointer, NULL, NULL, "is a list"},
    {"_rng", get_list_rng, set_list_rng, NULL, NULL},
    {NULL, NULL, NULL, NULL, NULL},
};
static PyType_Slot LIST_SLOTS[] = {
    {Py_tp_traverse, (void *)holder_traverse},
    {Py_tp_clear, (void *)holder_clear},
    {Py_tp_dealloc, (void *)holder_dealloc},
    {Py_tp_methods, LIST_METHODS},
    {Py_tp_getset, LIST_ATTRIBUTES},
    /* With the shortcuts off, the wrapper's own methods hide these. */
    {Py_sq_length, (void *)list_length},
    {Py_sq_contains, (void *)list_contains},
    {Py_mp_subscript, (void *)list_item},
    {0, NULL},
};

PyType_Spec LIST_HOLDER_SPEC = {
    .name = "fastcards._shortcuts.ListHolder",
    .basicsize = sizeof(holder_object),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_BASETYPE,
    .slots = LIST_SLOTS,
};

py_rng *generator_of(PyObject *object) {
    module_state *state = state_of(object, holder_dealloc);
    bool is_rng = state && PyObject_TypeCheck(object, state->rng_holder);
    return is_rng ? ((holder_object *)object)->contents : NULL;
}

static PyMethodDef RNG_METHODS[] = {
    {"_allocate", allocate_rng_method, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};
static PyGetSetDef RNG_ATTRIBUTES[] = {
    {"_generator", get_pointer, NULL, NULL, NULL},
    {NULL, NULL, NULL, NULL, NULL},
};
static PyType_Slot RNG_SLOTS[] = {
    {Py_tp_traverse, (void *)holder_traverse},
    {Py_tp_dealloc, (void *)holder_dealloc},
    {Py_tp_methods, RNG_METHODS},
    {Py_tp_getset, RNG_ATTRIBUTES},
    {0, NULL},
};

PyType_Spec RNG_HOLDER_SPEC = {
    .name = "fastcards._shortcuts.RngHolder",
    .basicsize = sizeof(holder_object),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_BASETYPE,
    .slots = RNG_SLOTS,
};
