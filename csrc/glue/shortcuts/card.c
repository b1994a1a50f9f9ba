/* The bases of Card and Suit, and the shortcut for their methods, which remembers results. */
#include "shortcuts.h"

/* Card: its hash, its order, `|` and its making ------------------------------------------------ */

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

/* Card.__new__(cls, card, suit). `data` has the wrapper's function of a rank and a suit. */
static PyObject *card_new(const shortcut *self, PyObject *const *arguments) {
    const module_state *state = self->state;
    if (arguments[2] == Py_None)
        return card_or_hand_over(state, read_card_or_text(state, arguments[1]));
    long long rank;
    int suit = read_suit(state, arguments[2]);
    bool is_usual = suit >= 0 && read_int(arguments[1], 0, RANKS - 1, &rank);
    if (is_usual)
        return Py_NewRef(state->cards[fc_card_of((int)rank, suit)]);
    return PyObject_CallFunctionObjArgs(PyTuple_GetItem(self->data, 0), arguments[1], arguments[2],
                                        NULL);
}

/* Suit and DeckType: their hash ---------------------------------------------------------------- */

/* An Enum would hash a member's name in Python, each time. The wrapper stores that hash here. */
typedef struct {
    PyObject_HEAD Py_ssize_t hash;
} member_object;

static Py_hash_t member_hash(PyObject *self) { return ((member_object *)self)->hash; }

static PyMemberDef MEMBER_FIELDS[] = {
    {"_hash", T_PYSSIZET, offsetof(member_object, hash), 0, NULL},
    {NULL, 0, 0, 0, NULL},
};
static PyType_Slot MEMBER_SLOTS[] = {
    {Py_tp_hash, (void *)member_hash},
    {Py_tp_members, MEMBER_FIELDS},
    {0, NULL},
};

PyType_Spec MEMBER_SPEC = {
    .name = "fastcards._shortcuts.MemberBase",
    .basicsize = sizeof(member_object),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE,
    .slots = MEMBER_SLOTS,
};

/* Remembered results --------------------------------------------------------------------------- */
/* `data` has a dict, with a dict inside it for each further argument, and then the results. Nothing
 * is ever taken out of these, so a borrowed reference stays good. */

enum { MAX_REMEMBERED = 256, MAX_REMEMBERED_TEXT = 32 };

/* Whether the object cannot change, and equals only what would give the same result. */
static bool is_key(const module_state *state, PyObject *object) {
    PyTypeObject *type = Py_TYPE(object);
    if (type == &PyUnicode_Type)
        return PyUnicode_GetLength(object) <= MAX_REMEMBERED_TEXT;
    return type == state->card || type == &PyLong_Type || type == &PyBool_Type ||
           object == Py_None || type == state->rank || type == Py_TYPE(state->suits[0]) ||
           type == state->deck_type;
}

/* Calls the wrapper's function, and keeps its result if there is room. */
static PyObject *call_and_remember(const shortcut *self, PyObject *const *arguments) {
    PyObject *result = hand_over(self, arguments, self->parameters, NULL);
    PyObject *node = PyTuple_GetItem(self->data, 0);
    for (Py_ssize_t p = 0; result && p < self->parameters && PyDict_Size(node) < MAX_REMEMBERED;
         p++) {
        PyObject *made = p + 1 < self->parameters ? PyDict_New() : Py_NewRef(result);
        node = made ? PyObject_CallMethod(node, "setdefault", "OO", arguments[p], made) : NULL;
        if (!node)
            Py_CLEAR(result);
        Py_XDECREF(made);
        Py_XDECREF(node);
    }
    return result;
}

static PyObject *remembered(const shortcut *self, PyObject *const *arguments) {
    PyObject *node = PyTuple_GetItem(self->data, 0);
    for (Py_ssize_t p = 0; p < self->parameters; p++) {
        if (!self->state->suits[0] || !is_key(self->state, arguments[p]))
            return HAND_OVER;
        node = node ? PyDict_GetItemWithError(node, arguments[p]) : NULL;
    }
    return node ? Py_NewRef(node) : call_and_remember(self, arguments);
}

const shortcut_entry CARD_SHORTCUTS[] = {
    {"Card.__new__", card_new}, {"remembered", remembered}, {NULL, NULL}};
