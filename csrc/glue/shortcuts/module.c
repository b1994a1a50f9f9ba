/* The module `_shortcuts`, which shares its file with the module that cffi builds. */
#include "shortcuts.h"

#include <string.h>

#define FIELD(name) offsetof(module_state, name)

static PyObject **field_at(module_state *state, size_t offset) {
    return (PyObject **)((char *)state + offset);
}

module_state *state_of(PyObject *object, destructor dealloc) {
    for (PyTypeObject *type = Py_TYPE(object); type; type = PyType_GetSlot(type, Py_tp_base))
        if (PyType_GetSlot(type, Py_tp_dealloc) == (void *)dealloc)
            return PyType_GetModuleState(type);
    return NULL;
}

void free_instance(PyObject *self) {
    PyTypeObject *type = Py_TYPE(self);
    PyObject_GC_Del(self);
    Py_DECREF(type);
}

int traverse_type(PyObject *self, visitproc visit, void *arg) {
    Py_VISIT(Py_TYPE(self));
    return 0;
}

void untrack_and_free(PyObject *self) {
    PyObject_GC_UnTrack(self);
    free_instance(self);
}

/* provide(name, objects): keeps objects of the wrapper's that the shortcuts need. */
static PyObject *provide(PyObject *module, PyObject *arguments) {
    static const struct {
        const char *name;
        size_t offset;
        Py_ssize_t count;
    } NEEDED[] = {
        {"Card", FIELD(card), 1},
        {"CardList", FIELD(cardlist), 1},
        {"Deck", FIELD(deck), 1},
        {"Shoe", FIELD(shoe), 1},
        {"Rng", FIELD(rng), 1},
        {"text_of_codes", FIELD(text_of_codes), 1},
        {"code_of_text", FIELD(code_of_text), 1},
        {"Rank", FIELD(rank), 1},
        {"DeckType", FIELD(deck_type), 1},
        {"cards", FIELD(cards), FC_CODES},
        {"suits", FIELD(suits), SUITS},
        {"process_rng", FIELD(process_rng), 1},
        {"deck_contents", FIELD(deck_contents), 1},
        {"deck_piles", FIELD(deck_piles), 1},
        {"list_pointer", FIELD(list_pointer), 1},
        {"rng_pointer", FIELD(rng_pointer), 1},
        {"backend", FIELD(backend), 1},
        {"bind_method", FIELD(bind_method), 1},
    };
    module_state *state = PyModule_GetState(module);
    const char *name;
    PyObject *objects;
    if (!PyArg_ParseTuple(arguments, "sO!", &name, &PyTuple_Type, &objects))
        return NULL;
    for (size_t n = 0; n < sizeof NEEDED / sizeof *NEEDED; n++) {
        PyObject **fields = field_at(state, NEEDED[n].offset);
        if (strcmp(name, NEEDED[n].name) || PyTuple_Size(objects) != NEEDED[n].count || fields[0])
            continue;
        for (Py_ssize_t i = 0; i < NEEDED[n].count; i++) {
            fields[i] = Py_NewRef(PyTuple_GetItem(objects, i));
            if (fields == state->cards && PyObject_TypeCheck(fields[i], state->card_base)) {
                ((card_object *)fields[i])->state = state;
                ((card_object *)fields[i])->code = (fc_card)i;
            }
        }
        return Py_NewRef(Py_None);
    }
    return PyErr_Format(PyExc_RuntimeError, "the shortcuts do not need %s, or have it", name);
}

/* make_type(name, bases), for Hand and Value. They are C types, and not Python classes over one,
 * because those take much longer to make and to free. */
static PyObject *make_type(PyObject *module, PyObject *arguments) {
    module_state *state = PyModule_GetState(module);
    const char *name;
    PyObject *bases;
    if (!PyArg_ParseTuple(arguments, "sO", &name, &bases))
        return NULL;
    bool is_hand = strcmp(name, "Hand") == 0;
    PyTypeObject **type = is_hand ? &state->hand : &state->value;
    if (*type)
        return PyErr_Format(PyExc_RuntimeError, "the type %s has been made already", name);
    *type =
        (PyTypeObject *)PyType_FromModuleAndSpec(module, is_hand ? &HAND_SPEC : &VALUE_SPEC, bases);
    return Py_XNewRef((PyObject *)*type);
}

static int add_types(PyObject *module) {
    module_state *state = PyModule_GetState(module);
    const struct {
        PyType_Spec *spec;
        PyTypeObject **type, **base;
    } types[] = {
        {&SHORTCUT_SPEC, &state->shortcut_type, NULL},
        {&LEASE_SPEC, &state->lease_type, NULL},
        {&LIST_HOLDER_SPEC, &state->list_holder, NULL},
        {&LIST_SPEC, &state->list_base, &state->list_holder},
        {&RNG_HOLDER_SPEC, &state->rng_holder, NULL},
        {&ITERATOR_SPEC, &state->iterator, NULL},
        {&MEMBER_SPEC, &state->member_base, NULL},
        {&CARD_SPEC, &state->card_base, NULL},
    };
    for (size_t t = 0; t < sizeof types / sizeof *types; t++) {
        PyObject *base = types[t].base ? (PyObject *)*types[t].base : NULL;
        *types[t].type = (PyTypeObject *)PyType_FromModuleAndSpec(module, types[t].spec, base);
        if (!*types[t].type || PyModule_AddType(module, *types[t].type) < 0)
            return -1;
    }
    return 0;
}

static int traverse_state(PyObject *module, visitproc visit, void *arg) {
    for (size_t offset = 0; offset < sizeof(module_state); offset += sizeof(PyObject *))
        Py_VISIT(*field_at(PyModule_GetState(module), offset));
    return 0;
}

static int clear_state(PyObject *module) {
    for (size_t offset = 0; offset < sizeof(module_state); offset += sizeof(PyObject *)) {
        PyObject **field = field_at(PyModule_GetState(module), offset);
        Py_CLEAR(*field);
    }
    return 0;
}

static void free_state(void *module) { clear_state(module); }

static PyMethodDef FUNCTIONS[] = {
    {"provide", provide, METH_VARARGS, NULL},
    {"make_shortcut", make_shortcut, METH_VARARGS, NULL},
    {"make_type", make_type, METH_VARARGS, NULL},
    {"make_api_capsule", make_api_capsule, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef_Slot MODULE_SLOTS[] = {
    {Py_mod_exec, (void *)add_types},
#ifdef Py_GIL_DISABLED
    {Py_mod_gil, Py_MOD_GIL_NOT_USED},
#endif
    {0, NULL},
};

static PyModuleDef MODULE = {
    PyModuleDef_HEAD_INIT,  .m_name = "_shortcuts",  .m_size = sizeof(module_state),
    .m_methods = FUNCTIONS, .m_slots = MODULE_SLOTS, .m_traverse = traverse_state,
    .m_clear = clear_state, .m_free = free_state,
};

PyMODINIT_FUNC PyInit__shortcuts(void) { return PyModuleDef_Init(&MODULE); }
