/* Shortcuts for a Pile, whose items are in a Python list with the top at its end.
 *
 * The GIL makes each of them one step, so they take no lock; without a GIL, they all hand over.
 * Making a list can run a finalizer, so each looks at the length only after that. */
#include "shortcuts.h"

/* The `data` of each shortcut: the names of attributes. */
enum { ITEMS, BUILT, SHUFFLED, RNG, FIELDS };

enum { MAX_QUICK_ITEMS = 1024 };

static PyObject *attribute(const shortcut *self, PyObject *owner, int name) {
    return PyObject_GetAttr(owner, PyTuple_GetItem(self->data, name));
}

/* As a quick_function, with the list of the pile that is its first argument. */
typedef PyObject *pile_function(const shortcut *self, PyObject *items, PyObject *const *arguments);

static inline PyObject *with_items(pile_function *work, const shortcut *self,
                                   PyObject *const *arguments) {
#ifdef Py_GIL_DISABLED
    (void)work, (void)self, (void)arguments;
    return HAND_OVER;
#else
    PyObject *items = attribute(self, arguments[0], ITEMS);
    PyObject *result = items && PyList_CheckExact(items) ? work(self, items, arguments) : HAND_OVER;
    Py_XDECREF(items);
    return result;
#endif
}

/* Begins the definition of a quick_function, whose body is that of a pile_function. */
#define PILE_SHORTCUT(name)                                                                        \
    static pile_function name##_in_list;                                                           \
    static PyObject *name(const shortcut *self, PyObject *const *arguments) {                      \
        return with_items(name##_in_list, self, arguments);                                        \
    }                                                                                              \
    static PyObject *name##_in_list(const shortcut *self, PyObject *items,                         \
                                    PyObject *const *arguments)

/* Puts `added`, whose reference it takes over, in place of a slice. */
static PyObject *store(PyObject *items, Py_ssize_t start, Py_ssize_t stop, PyObject *added) {
    int status = added ? PyList_SetSlice(items, start, stop, added) : -1;
    Py_XDECREF(added);
    return none_or_hand_over(status);
}

/* Reading and dealing ---------------------------------------------------------------------------*/

PILE_SHORTCUT(length) {
    (void)self, (void)arguments;
    return PyLong_FromSsize_t(Py_SIZE(items));
}

PILE_SHORTCUT(get_item) {
    (void)self;
    int index;
    if (PySlice_Check(arguments[1]) || !read_index(arguments[1], &index))
        return HAND_OVER;
    Py_ssize_t place = index < 0 ? index + Py_SIZE(items) : index;
    return place >= 0 && place < Py_SIZE(items) ? Py_NewRef(PyList_GetItem(items, place))
                                                : HAND_OVER;
}

PILE_SHORTCUT(snapshot) {
    (void)self, (void)arguments;
    return PySequence_List(items);
}

/* A new list of the last `count` items, last first, or HAND_OVER if there are fewer. */
static PyObject *top_first(PyObject *items, Py_ssize_t count) {
    PyObject *top = PyList_New(count);
    if (top && count > Py_SIZE(items))
        Py_CLEAR(top);
    for (Py_ssize_t i = 0; top && i < count; i++)
        PyList_SetItem(top, i, Py_NewRef(PyList_GetItem(items, Py_SIZE(items) - 1 - i)));
    return top;
}

/* Takes `count` items off the top, and returns `taken`, which holds them meanwhile. */
static PyObject *remove_top(PyObject *items, Py_ssize_t count, PyObject *taken) {
    if (taken && PyList_SetSlice(items, Py_SIZE(items) - count, Py_SIZE(items), NULL) < 0)
        Py_CLEAR(taken);
    return taken;
}

PILE_SHORTCUT(draw) {
    (void)self, (void)arguments;
    if (Py_SIZE(items) == 0)
        return HAND_OVER;
    return remove_top(items, 1, Py_NewRef(PyList_GetItem(items, Py_SIZE(items) - 1)));
}

PILE_SHORTCUT(peek) {
    (void)self;
    long long count;
    return read_int(arguments[1], 0, FC_MAX_CARDS, &count) ? top_first(items, count) : HAND_OVER;
}

PILE_SHORTCUT(deal) {
    PyObject *top = peek_in_list(self, items, arguments);
    return top ? remove_top(items, Py_SIZE(top), top) : HAND_OVER;
}

/* Putting back ----------------------------------------------------------------------------------*/

static bool is_one_item(const shortcut *self, PyObject *given) {
    if (PyTuple_Check(given))
        return PyObject_HasAttr(given, PyTuple_GetItem(self->data, FIELDS));
    return PyUnicode_CheckExact(given) || !PyType_GetSlot(Py_TYPE(given), Py_tp_iter);
}

static PyObject *put(const shortcut *self, PyObject *items, PyObject *given, bool on_top) {
    if (!PyList_CheckExact(given)) {
        if (!is_one_item(self, given) || Py_SIZE(items) >= FC_MAX_CARDS)
            return HAND_OVER;
        return none_or_hand_over(on_top ? PyList_Append(items, given)
                                        : PyList_Insert(items, 0, given));
    }
    PyObject *added = top_first(given, Py_SIZE(given));
    if (added && Py_SIZE(items) + Py_SIZE(added) > FC_MAX_CARDS)
        Py_CLEAR(added);
    Py_ssize_t place = on_top ? Py_SIZE(items) : 0;
    return store(items, place, place, added);
}

PILE_SHORTCUT(put_top) { return put(self, items, arguments[1], true); }

PILE_SHORTCUT(put_bottom) { return put(self, items, arguments[1], false); }

/* At random -------------------------------------------------------------------------------------*/

/* As a pile_function, with the generator to use. */
typedef PyObject *random_function(const shortcut *self, PyObject *items, py_rng *rng,
                                  PyObject *const *arguments);

/* `given` is the `rng` argument, where None means the pile's own. */
static PyObject *with_generator(random_function *work, const shortcut *self, PyObject *items,
                                PyObject *given, PyObject *const *arguments) {
    PyObject *owner = given == Py_None ? attribute(self, arguments[0], RNG) : Py_NewRef(given);
    py_rng *rng = owner ? read_rng(self->state, owner) : NULL;
    PyObject *result = rng ? work(self, items, rng, arguments) : HAND_OVER;
    Py_XDECREF(owner);
    return result;
}

/* A new list of all but the last `keep` items of `source`, shuffled. */
static PyObject *shuffled(py_rng *rng, PyObject *source, Py_ssize_t keep) {
    uint32_t places[MAX_QUICK_ITEMS];
    Py_ssize_t size = Py_SIZE(source), count = size > keep ? size - keep : 0;
    PyObject *result = count <= MAX_QUICK_ITEMS ? PyList_New(count) : NULL;
    if (!result || Py_SIZE(source) != size) {
        Py_XDECREF(result);
        return HAND_OVER;
    }
    shuffle_places(rng, places, (int)count);
    for (Py_ssize_t i = 0; i < count; i++)
        PyList_SetItem(result, i, Py_NewRef(PyList_GetItem(source, places[i])));
    return result;
}

static PyObject *shuffle_by(const shortcut *self, PyObject *items, py_rng *rng,
                            PyObject *const *arguments) {
    (void)self, (void)arguments;
    return store(items, 0, PY_SSIZE_T_MAX, shuffled(rng, items, 0));
}

PILE_SHORTCUT(shuffle) { return with_generator(shuffle_by, self, items, arguments[1], arguments); }

static PyObject *reset_by(const shortcut *self, PyObject *items, py_rng *rng,
                          PyObject *const *arguments) {
    PyObject *built = attribute(self, arguments[0], BUILT), *fresh = NULL;
    PyObject *is_shuffled = built ? attribute(self, arguments[0], SHUFFLED) : NULL;
    if (is_shuffled && PyList_CheckExact(built))
        fresh = is_shuffled == Py_True ? shuffled(rng, built, 0) : Py_NewRef(built);
    PyObject *result = store(items, 0, PY_SSIZE_T_MAX, fresh);
    Py_XDECREF(is_shuffled);
    Py_XDECREF(built);
    return result;
}

PILE_SHORTCUT(reset) { return with_generator(reset_by, self, items, Py_None, arguments); }

static PyObject *pop_by(const shortcut *self, PyObject *items, py_rng *rng,
                        PyObject *const *arguments) {
    (void)self, (void)arguments;
    Py_ssize_t size = Py_SIZE(items);
    if (size == 0)
        return HAND_OVER;
    Py_ssize_t place = py_rng_below(rng, (uint64_t)size);
    PyObject *chosen = Py_NewRef(PyList_GetItem(items, place));
    PyList_SetItem(items, place, Py_NewRef(PyList_GetItem(items, size - 1)));
    return remove_top(items, 1, chosen);
}

PILE_SHORTCUT(pop_random) { return with_generator(pop_by, self, items, arguments[1], arguments); }

static PyObject *cut_by(const shortcut *self, PyObject *items, py_rng *rng,
                        PyObject *const *arguments) {
    (void)self;
    bool is_random = arguments[1] == Py_None;
    long long count = 2; /* the fewest items that a random cut needs */
    if (!is_random && !read_int(arguments[1], 0, FC_MAX_CARDS, &count))
        return HAND_OVER;
    PyObject *top = PyList_New(0);
    Py_ssize_t size = Py_SIZE(items);
    if (!top || count > size) {
        Py_XDECREF(top);
        return HAND_OVER;
    }
    if (is_random)
        count = 1 + py_rng_below(rng, (uint64_t)size - 1);
    for (Py_ssize_t i = size - (Py_ssize_t)count; top && i < size; i++)
        if (PyList_Append(top, PyList_GetItem(items, i)) < 0)
            Py_CLEAR(top);
    return remove_top(items, (Py_ssize_t)count, store(items, 0, 0, top));
}

PILE_SHORTCUT(cut) { return with_generator(cut_by, self, items, arguments[2], arguments); }

/* Pile._shuffle_under(self, source, keep, rng) */
static PyObject *recycle_by(const shortcut *self, PyObject *items, py_rng *rng,
                            PyObject *const *arguments) {
    (void)self;
    PyObject *source = arguments[1];
    long long keep;
    if (!PyList_CheckExact(source) || source == items ||
        !read_int(arguments[2], 0, FC_MAX_CARDS, &keep) ||
        Py_SIZE(items) + Py_SIZE(source) > FC_MAX_CARDS)
        return HAND_OVER;
    PyObject *moved = shuffled(rng, source, (Py_ssize_t)keep);
    Py_ssize_t count = moved ? Py_SIZE(moved) : 0;
    PyObject *result = store(items, 0, 0, moved);
    if (result && PyList_SetSlice(source, 0, count, NULL) < 0)
        Py_CLEAR(result);
    return result;
}

PILE_SHORTCUT(recycle) { return with_generator(recycle_by, self, items, arguments[3], arguments); }

const shortcut_entry PILE_SHORTCUTS[] = {
    {"Pile.__len__", length},
    {"Pile.__getitem__", get_item},
    {"Pile._snapshot", snapshot},
    {"Pile.draw", draw},
    {"Pile.peek", peek},
    {"Pile.deal", deal},
    {"Pile.put_top", put_top},
    {"Pile.put_bottom", put_bottom},
    {"Pile.shuffle", shuffle},
    {"Pile.reset", reset},
    {"Pile.pop_random", pop_random},
    {"Pile.cut", cut},
    {"Pile._shuffle_under", recycle},
    {NULL, NULL},
};
