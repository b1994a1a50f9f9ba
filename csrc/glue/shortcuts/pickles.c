/* Shortcuts for pickling a plain Rng, CardList, Deck or Shoe. The state is a tuple: the packed
 * bytes, a dict of a subclass's attributes, and for a deck its own Rng or None. */
#include "shortcuts.h"

#include <string.h>

enum { PACKED, ATTRIBUTES, DECKS_RNG };
enum { MAX_QUICK_PICKLE = 4 * MAX_QUICK_CARDS };

static bool is_deck(const module_state *state, PyObject *object) {
    return Py_TYPE(object) == state->deck || Py_TYPE(object) == state->shoe;
}

/* The packed bytes of a state with so many items and no attributes, or NULL. */
static PyObject *packed_in(PyObject *saved, Py_ssize_t items) {
    if (!PyTuple_CheckExact(saved) || Py_SIZE(saved) != items)
        return NULL;
    PyObject *packed = PyTuple_GetItem(saved, PACKED),
             *attributes = PyTuple_GetItem(saved, ATTRIBUTES);
    bool is_usual =
        PyBytes_CheckExact(packed) && PyDict_CheckExact(attributes) && PyDict_Size(attributes) == 0;
    return is_usual ? packed : NULL;
}

/* Saved.__getstate__(self) */
static PyObject *get_state(const shortcut *self, PyObject *const *arguments) {
    char packed[MAX_QUICK_PICKLE];
    PyObject *object = arguments[0];
    int size = -1;
    if (Py_TYPE(object) == self->state->rng && rng_in(object))
        size = py_rng_pack(rng_in(object), packed);
    else if (Py_TYPE(object) == self->state->cardlist && list_in(object))
        size = py_list_pack(list_in(object), NULL, sizeof packed, packed);
    return size < 0 ? HAND_OVER : Py_BuildValue("y#{}", packed, (Py_ssize_t)size);
}

/* Deck.__getstate__(self) */
static PyObject *get_deck_state(const shortcut *self, PyObject *const *arguments) {
    const module_state *state = self->state;
    py_list *list = is_deck(state, arguments[0]) ? list_in(arguments[0]) : NULL;
    PyObject *rng = list ? get_list_rng(arguments[0], NULL) : NULL;
    if (!rng)
        return HAND_OVER;
    bool is_own = rng != state->process_rng;
    py_rng *generator = is_own ? read_rng(state, rng) : NULL;
    char packed[MAX_QUICK_PICKLE];
    int size = generator || !is_own ? py_list_pack(list, generator, sizeof packed, packed) : -1;
    PyObject *saved =
        size < 0 ? HAND_OVER
                 : Py_BuildValue("y#{}O", packed, (Py_ssize_t)size, is_own ? rng : Py_None);
    Py_DECREF(rng);
    return saved;
}

static PyObject *unpack_list(module_state *state, PyObject *pile, const char *packed,
                             Py_ssize_t size, PyObject *rng) {
    bool has_tray = Py_TYPE(pile) == state->shoe;
    int status = py_list_unpack(allocate_list(state, pile), has_tray, packed, (size_t)size);
    if (status == FC_OK)
        set_list_rng(pile, rng, NULL);
    return none_or_hand_over(status);
}

/* Saved.__setstate__(self, saved), for a CardList */
static PyObject *set_state(const shortcut *self, PyObject *const *arguments) {
    module_state *state = self->state;
    PyObject *packed = packed_in(arguments[1], 2);
    if (!packed || Py_TYPE(arguments[0]) != state->cardlist)
        return HAND_OVER;
    return unpack_list(state, arguments[0], PyBytes_AsString(packed), Py_SIZE(packed),
                       state->process_rng);
}

/* Deck.__setstate__(self, saved), if the generator is where the deck saw it */
static PyObject *set_deck_state(const shortcut *self, PyObject *const *arguments) {
    module_state *state = self->state;
    PyObject *packed = packed_in(arguments[1], 3);
    if (!packed || !is_deck(state, arguments[0]))
        return HAND_OVER;
    const char *bytes = PyBytes_AsString(packed);
    PyObject *rng = PyTuple_GetItem(arguments[1], DECKS_RNG);
    if (rng == Py_None)
        return unpack_list(state, arguments[0], bytes, Py_SIZE(packed), state->process_rng);
    py_rng *generator = read_rng(state, rng);
    Py_ssize_t size = Py_SIZE(packed) - PY_PACKED_RNG_BYTES;
    if (!generator || size < 0)
        return HAND_OVER;
    char now[PY_PACKED_RNG_BYTES];
    py_rng_pack(generator, now);
    if (memcmp(now, bytes + size, sizeof now) != 0)
        return HAND_OVER;
    return unpack_list(state, arguments[0], bytes, size, rng);
}

/* Rng.__setstate__(self, saved). `data` names the attribute that keeps the packed bytes. */
static PyObject *set_rng_state(const shortcut *self, PyObject *const *arguments) {
    module_state *state = self->state;
    PyObject *packed = packed_in(arguments[1], 2);
    if (!packed || Py_TYPE(arguments[0]) != state->rng)
        return HAND_OVER;
    int backend = backend_in_use(state);
    py_rng *rng = allocate_rng(state, arguments[0]);
    if (py_rng_unpack(backend, rng, PyBytes_AsString(packed), (size_t)Py_SIZE(packed)) < 0 ||
        PyObject_SetAttr(arguments[0], PyTuple_GetItem(self->data, 0), packed) < 0)
        return HAND_OVER;
    return Py_NewRef(Py_None);
}

const shortcut_entry PICKLE_SHORTCUTS[] = {
    {"Saved.__getstate__", get_state},     {"Saved.__setstate__", set_state},
    {"Deck.__getstate__", get_deck_state}, {"Deck.__setstate__", set_deck_state},
    {"Rng.__setstate__", set_rng_state},   {NULL, NULL},
};
