/* Shortcuts for Points. */
#include "shortcuts.h"

/* What Points keeps packed in a bytes object. */
typedef struct {
    double values[FC_CODES];
    fc_hand sets[FC_CODES]; /* the cards of each value but 0, in the order that they are added */
    int32_t set_count, is_whole;
} points_table;

/* Floats are added as the wrapper and the kernel add them, so that all three round alike. */
static double total_by_sets(const points_table *table, const fc_card *codes, int count) {
    double total = 0;
    for (int s = 0; s < table->set_count; s++) {
        int held = 0;
        for (int i = 0; i < count; i++)
            held += fc_hand_has(table->sets[s], codes[i]);
        volatile double part = table->values[fc_lowest(table->sets[s])] * held; /* not fused */
        total += part;
    }
    return total;
}

static PyObject *total_of(const module_state *state, const points_table *table, PyObject *cards) {
    double total = 0;
    fc_hand mask;
    if (table->is_whole && read_hand(state, cards, &mask)) {
        for (; mask; mask = fc_without_lowest(mask))
            total += table->values[fc_lowest(mask)];
        return PyLong_FromLongLong((long long)total);
    }
    fc_card codes[MAX_QUICK_CARDS];
    int count = read_cards(state, cards, codes, MAX_QUICK_CARDS);
    if (count < 0)
        return HAND_OVER;
    if (!table->is_whole)
        return PyFloat_FromDouble(total_by_sets(table, codes, count));
    for (int i = 0; i < count; i++)
        total += table->values[codes[i]];
    return PyLong_FromLongLong((long long)total);
}

/* The wrapper supplies the names of two attributes. */
enum { PACKED, TABLE };

static PyObject *attribute(const shortcut *self, PyObject *points, int which) {
    PyObject *value = PyObject_GetAttr(points, PyTuple_GetItem(self->data, which));
    if (!value)
        PyErr_Clear();
    return value;
}

/* Points.total(self, cards) */
static PyObject *total(const shortcut *self, PyObject *const *arguments) {
    PyObject *packed = attribute(self, arguments[0], PACKED), *result = HAND_OVER;
    if (packed && PyBytes_CheckExact(packed) && Py_SIZE(packed) == sizeof(points_table))
        result =
            total_of(self->state, (const points_table *)PyBytes_AsString(packed), arguments[1]);
    Py_XDECREF(packed);
    return result;
}

/* Points.__getitem__(self, card) */
static PyObject *value_of(const shortcut *self, PyObject *const *arguments) {
    int code = read_card_or_text(self->state, arguments[1]);
    PyObject *table = code < 0 ? NULL : attribute(self, arguments[0], TABLE);
    PyObject *value = table ? Py_XNewRef(PyTuple_GetItem(table, code)) : HAND_OVER;
    Py_XDECREF(table);
    return value;
}

const shortcut_entry POINTS_SHORTCUTS[] = {
    {"Points.total", total},
    {"Points.__getitem__", value_of},
    {NULL, NULL},
};
