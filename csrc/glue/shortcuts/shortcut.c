/* The callable that stands in for one of the wrapper's methods, and the ways of handing over.
 *
 * A built-in method would lose the wrapper's annotations, and could not carry its defaults. This
 * type has a __dict__, so functools.update_wrapper gives it all that help() and inspect look for.
 */
#include "shortcuts.h"

#include <string.h>

/* Vectorcall entered the limited API's headers in 3.12, with the values that 3.11 has too. */
#ifndef Py_TPFLAGS_HAVE_VECTORCALL
#define Py_TPFLAGS_HAVE_VECTORCALL (1UL << 11)
#endif
#ifndef PY_VECTORCALL_ARGUMENTS_OFFSET
#define PY_VECTORCALL_ARGUMENTS_OFFSET ((size_t)1 << (8 * sizeof(size_t) - 1))
#endif

/* Puts the arguments in the order of the parameters, with defaults for the rest. Returns false if
 * they do not fit. Keywords are matched by identity, since those in source code are interned. */
static bool bind_arguments(const shortcut *self, PyObject *const *given, Py_ssize_t positional,
                           PyObject *keywords, PyObject *bound[MAX_PARAMETERS]) {
    if (positional > self->positional)
        return false;
    Py_ssize_t keyword_count = keywords ? PyTuple_Size(keywords) : 0, keywords_used = 0;
    for (Py_ssize_t p = 0; p < self->parameters; p++) {
        bound[p] = p < positional ? given[p] : self->defaults[p];
        for (Py_ssize_t k = 0; k < keyword_count && p >= positional; k++)
            if (PyTuple_GetItem(keywords, k) == self->names[p]) {
                bound[p] = given[positional + k];
                keywords_used++;
            }
        if (!bound[p])
            return false;
    }
    return keywords_used == keyword_count;
}

PyObject *hand_over(const shortcut *self, PyObject *const *given, Py_ssize_t positional,
                    PyObject *keywords) {
    PyObject *tuple = PyTuple_New(positional), *dict = keywords ? PyDict_New() : NULL;
    bool ready = tuple && (dict || !keywords);
    for (Py_ssize_t i = 0; ready && i < positional; i++)
        PyTuple_SetItem(tuple, i, Py_NewRef(given[i]));
    for (Py_ssize_t k = 0; ready && keywords && k < PyTuple_Size(keywords); k++)
        ready = PyDict_SetItem(dict, PyTuple_GetItem(keywords, k), given[positional + k]) == 0;
    PyObject *result = ready ? PyObject_Call(self->function, tuple, dict) : NULL;
    Py_XDECREF(tuple);
    Py_XDECREF(dict);
    return result;
}

/* The next items of an iterator, as a list: at most one more than any list of cards can hold. */
static PyObject *next_items(PyObject *iterator) {
    PyObject *items = PyList_New(0), *item;
    while (items && Py_SIZE(items) <= FC_MAX_CARDS && (item = PyIter_Next(iterator))) {
        if (PyList_Append(items, item) < 0)
            Py_CLEAR(items);
        Py_DECREF(item);
    }
    if (PyErr_Occurred())
        Py_CLEAR(items);
    return items;
}

/* An iterator can be read only once, so a quick function cannot read one and then hand over. If the
 * last argument is the cards, and is an iterator, the call is made again with a list of them. */
static PyObject *call_with_list(shortcut *self, PyObject *const *given, Py_ssize_t positional) {
    PyObject *arguments[MAX_PARAMETERS], *items = next_items(given[positional - 1]);
    if (!items)
        return NULL;
    memcpy(arguments, given, (size_t)positional * sizeof *given);
    /* Too many are left as an iterator, which the wrapper will refuse. */
    bool fits = Py_SIZE(items) <= FC_MAX_CARDS;
    PyObject *cards = arguments[positional - 1] = fits ? Py_NewRef(items) : PyObject_GetIter(items);
    PyObject *result = NULL;
    if (cards)
        result = fits ? self->vectorcall((PyObject *)self, arguments, (size_t)positional, NULL)
                      : hand_over(self, arguments, positional, NULL);
    Py_XDECREF(cards);
    Py_DECREF(items);
    return result;
}

static PyObject *call_quickly(PyObject *object, PyObject *const *given, size_t count_and_flag,
                              PyObject *keywords) {
    const shortcut *self = (shortcut *)object;
    Py_ssize_t positional = (Py_ssize_t)(count_and_flag & ~PY_VECTORCALL_ARGUMENTS_OFFSET);
    PyObject *bound[MAX_PARAMETERS], *result = HAND_OVER;
    if (!keywords && positional == self->parameters && positional == self->positional)
        result = self->quick(self, given);
    else if (bind_arguments(self, given, positional, keywords, bound))
        result = self->quick(self, bound);
    if (result || PyErr_Occurred())
        return result;
    if (!keywords && positional - 1 == self->cards_parameter && positional > 0 &&
        PyIter_Check(given[positional - 1]))
        return call_with_list((shortcut *)object, given, positional);
    return hand_over(self, given, positional, keywords);
}

/* The interpreter uses vectorcall. Whoever passes a tuple and a dict gets the wrapper's method. */
static PyObject *call_with_tuple(PyObject *self, PyObject *tuple, PyObject *dict) {
    return PyObject_Call(((shortcut *)self)->function, tuple, dict);
}

static PyObject *bind_to_instance(PyObject *self, PyObject *instance, PyObject *type) {
    (void)type;
    if (!instance || instance == Py_None)
        return Py_NewRef(self);
    return PyObject_CallFunctionObjArgs(((shortcut *)self)->state->bind_method, self, instance,
                                        NULL);
}

/* Like a function, it pickles by name. */
static PyObject *reduce(PyObject *self, PyObject *unused) {
    (void)unused;
    return PyObject_GetAttrString(self, "__qualname__");
}

static PyObject *represent(PyObject *self) {
    return PyUnicode_FromFormat("<shortcut for %R>", ((shortcut *)self)->function);
}

static int traverse(PyObject *object, visitproc visit, void *arg) {
    shortcut *self = (shortcut *)object;
    Py_VISIT(Py_TYPE(object));
    Py_VISIT(self->function);
    Py_VISIT(self->data);
    Py_VISIT(self->dict);
    for (Py_ssize_t p = 0; p < self->parameters; p++)
        Py_VISIT(self->defaults[p]);
    return 0;
}

static void dealloc(PyObject *object) {
    shortcut *self = (shortcut *)object;
    PyObject_GC_UnTrack(object);
    PyObject_ClearWeakRefs(object);
    Py_XDECREF(self->function);
    Py_XDECREF(self->data);
    Py_XDECREF(self->dict);
    for (Py_ssize_t p = 0; p < self->parameters; p++) {
        Py_XDECREF(self->names[p]);
        Py_XDECREF(self->defaults[p]);
    }
    free_instance(object);
}

static PyObject *get_from_function(PyObject *self, void *name) {
    return PyObject_GetAttrString(((shortcut *)self)->function, name);
}

static PyMemberDef MEMBERS[] = {
    {"__vectorcalloffset__", T_PYSSIZET, offsetof(shortcut, vectorcall), READONLY, NULL},
    {"__dictoffset__", T_PYSSIZET, offsetof(shortcut, dict), READONLY, NULL},
    {"__weaklistoffset__", T_PYSSIZET, offsetof(shortcut, weak_references), READONLY, NULL},
    {NULL, 0, 0, 0, NULL},
};
static PyGetSetDef ATTRIBUTES[] = {
    {"__dict__", PyObject_GenericGetDict, NULL, NULL, NULL},
    /* With these, isinstance takes it for a function, which mock's autospec needs to see `self`. */
    {"__class__", get_from_function, NULL, NULL, "__class__"},
    {"__closure__", get_from_function, NULL, NULL, "__closure__"},
    {"__builtins__", get_from_function, NULL, NULL, "__builtins__"},
    {NULL, NULL, NULL, NULL, NULL},
};
static PyMethodDef METHODS[] = {{"__reduce__", reduce, METH_NOARGS, NULL}, {NULL, NULL, 0, NULL}};
static PyType_Slot SLOTS[] = {
    {Py_tp_call, (void *)call_with_tuple},
    {Py_tp_descr_get, (void *)bind_to_instance},
    {Py_tp_repr, (void *)represent},
    {Py_tp_traverse, (void *)traverse},
    {Py_tp_dealloc, (void *)dealloc},
    {Py_tp_members, MEMBERS},
    {Py_tp_getset, ATTRIBUTES},
    {Py_tp_methods, METHODS},
    {0, NULL},
};

PyType_Spec SHORTCUT_SPEC = {
    .name = "fastcards._shortcuts.Shortcut",
    .basicsize = sizeof(shortcut),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_HAVE_VECTORCALL |
             Py_TPFLAGS_METHOD_DESCRIPTOR | Py_TPFLAGS_IMMUTABLETYPE |
             Py_TPFLAGS_DISALLOW_INSTANTIATION,
    .slots = SLOTS,
};

static quick_function *find_quick_function(const char *name) {
    for (const shortcut_entry *const *list = ALL_SHORTCUTS; *list; list++)
        for (const shortcut_entry *entry = *list; entry->name; entry++)
            if (strcmp(entry->name, name) == 0)
                return entry->quick;
    return NULL;
}

/* make_shortcut(name, function, parameters' names, how many are positional, defaults, data) */
PyObject *make_shortcut(PyObject *module, PyObject *arguments) {
    const char *name;
    PyObject *function, *names, *defaults, *data;
    Py_ssize_t positional;
    if (!PyArg_ParseTuple(arguments, "sOO!nO!O!", &name, &function, &PyTuple_Type, &names,
                          &positional, &PyDict_Type, &defaults, &PyTuple_Type, &data))
        return NULL;
    quick_function *quick = find_quick_function(name);
    if (!quick || PyTuple_Size(names) > MAX_PARAMETERS)
        return PyErr_Format(PyExc_LookupError, "there is no shortcut for %s", name);
    module_state *state = PyModule_GetState(module);
    shortcut *self = (shortcut *)PyType_GenericAlloc(state->shortcut_type, 0);
    if (!self)
        return NULL;
    self->vectorcall = call_quickly;
    self->quick = quick;
    self->state = state;
    self->function = Py_NewRef(function);
    self->data = Py_NewRef(data);
    self->parameters = PyTuple_Size(names);
    self->positional = positional;
    self->cards_parameter = -1;
    for (Py_ssize_t p = 0; p < self->parameters; p++) {
        self->names[p] = Py_NewRef(PyTuple_GetItem(names, p));
        self->defaults[p] = Py_XNewRef(PyDict_GetItem(defaults, self->names[p]));
        if (PyUnicode_CompareWithASCIIString(self->names[p], "cards") == 0)
            self->cards_parameter = p;
    }
    return (PyObject *)self;
}

const char *const COMPARISON_NAMES[] = {
    [Py_LT] = "__lt__", [Py_LE] = "__le__", [Py_EQ] = "__eq__",
    [Py_NE] = "__ne__", [Py_GT] = "__gt__", [Py_GE] = "__ge__",
};

PyObject *call_wrapper_with(PyObject *self, const char *name, PyObject *first, PyObject *second) {
    PyObject *methods = PyObject_GetAttrString((PyObject *)Py_TYPE(self), "_wrapper_methods");
    PyObject *method = methods ? PyMapping_GetItemString(methods, name) : NULL;
    PyObject *result =
        method ? PyObject_CallFunctionObjArgs(method, self, first, second, NULL) : NULL;
    Py_XDECREF(methods);
    Py_XDECREF(method);
    return result;
}

Py_ssize_t call_wrapper_for_number(PyObject *self, const char *name, PyObject *other) {
    PyObject *result = call_wrapper(self, name, other);
    Py_ssize_t number = result ? PyLong_AsSsize_t(result) : -1;
    Py_XDECREF(result);
    return number;
}
