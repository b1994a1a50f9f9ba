/* Shortcuts: CPython slots and methods for the calls that a game makes for every card.
 *
 * A shortcut serves the usual arguments, and success only. For anything else it changes nothing and
 * hands over to the wrapper's Python method, so no message is written here. All of this is
 * on the stable ABI of CPython 3.11. docs/internals/shortcuts.md explains the parts. */
#ifndef PY_SHORTCUTS_H
#define PY_SHORTCUTS_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <structmember.h>

#include "../types.h"
#include "../../bits.h"

/* Without a GIL, a critical section guards the fields of an object that may be set again. */
#ifdef Py_GIL_DISABLED
#define BEGIN_GUARD(object) Py_BEGIN_CRITICAL_SECTION(object)
#define END_GUARD() Py_END_CRITICAL_SECTION()
#else
#define BEGIN_GUARD(object) {
#define END_GUARD() }
#endif

/* Scratch space for cards is on the stack, so longer lists are left to the wrapper. */
enum { MAX_QUICK_CARDS = 1024, SUITS = 4, RANKS = FC_CODES / SUITS };

/* The module's state. Each interpreter has its own, and it holds nothing but references. */
typedef struct {
    /* The types that this module defines */
    PyTypeObject *shortcut_type, *lease_type, *list_holder, *rng_holder;
    PyTypeObject *card_base, *member_base, *list_base, *iterator;
    PyTypeObject *hand, *value; /* made by make_type */

    /* What the wrapper provides as it is imported; module.c has the names */
    PyTypeObject *card, *cardlist, *deck, *shoe, *rng, *rank, *deck_type;
    PyObject *cards[FC_CODES], *suits[SUITS];
    /* Bytes: the text of all the cards, end to end; and the code for each two ASCII characters, or
     * more than any code. */
    PyObject *text_of_codes, *code_of_text;
    PyObject *process_rng, *deck_contents, *deck_piles, *list_pointer, *rng_pointer, *bind_method;
    PyObject *backend; /* the number of the one in use */
} module_state;

static inline int backend_in_use(const module_state *state) {
    return (int)PyLong_AsLong(state->backend);
}

/* The state of the module that defined `object`'s type, or the base of it, that frees its instances
 * with `dealloc`. NULL if there is none, which makes this a type check too. */
module_state *state_of(PyObject *object, destructor dealloc);

/* Frees an instance of one of this module's types. */
void free_instance(PyObject *self);

/* An instance refers to its type, and through that to this module, the wrapper's classes and all
 * that users have hung on them. So the collector must track even those that refer to nothing else,
 * or one left in a global would keep a program's files from being closed at exit. */
int traverse_type(PyObject *self, visitproc visit, void *arg);
void untrack_and_free(PyObject *self);

/* Methods -------------------------------------------------------------------------------------- */

enum { MAX_PARAMETERS = 8 };

typedef struct shortcut shortcut;

/* Takes one argument for each of the wrapper's parameters, with the defaults filled in. Returns
 * HAND_OVER, with no error set, to have the wrapper's method called instead. */
typedef PyObject *quick_function(const shortcut *self, PyObject *const *arguments);
#define HAND_OVER NULL

/* A callable that stands in for one of the wrapper's functions or methods. */
struct shortcut {
    PyObject_HEAD PyObject *(*vectorcall)(PyObject *, PyObject *const *, size_t, PyObject *);
    quick_function *quick;
    module_state *state;
    Py_ssize_t parameters, positional;
    Py_ssize_t cards_parameter; /* the place of the one named `cards`, or -1 */
    PyObject *names[MAX_PARAMETERS];
    PyObject *defaults[MAX_PARAMETERS]; /* NULL where an argument is required */
    PyObject *data;                     /* a tuple of whatever else `quick` needs */
    PyObject *function, *dict, *weak_references;
};

/* Each file lists its shortcuts under the wrapper's qualified names, and ends with a null entry. */
typedef struct {
    const char *name;
    quick_function *quick;
} shortcut_entry;

extern const shortcut_entry CARD_SHORTCUTS[], HAND_SHORTCUTS[], LIST_SHORTCUTS[], DECK_SHORTCUTS[],
    ARGUMENT_SHORTCUTS[], DEAL_SHORTCUTS[], POINTS_SHORTCUTS[];
/* The lists of the core and of the games, and then NULL */
extern const shortcut_entry *const ALL_SHORTCUTS[];

PyObject *make_shortcut(PyObject *module, PyObject *arguments);
PyObject *make_api_capsule(PyObject *module, PyObject *unused);

/* Calls the wrapper's function with the arguments as they were given. */
PyObject *hand_over(const shortcut *self, PyObject *const *given, Py_ssize_t positional,
                    PyObject *keywords);
/* A slot hands over through this: it calls the wrapper's method `name`. Its arguments end at the
 * first NULL. */
PyObject *call_wrapper_with(PyObject *self, const char *name, PyObject *first, PyObject *second);
static inline PyObject *call_wrapper(PyObject *self, const char *name, PyObject *other) {
    return call_wrapper_with(self, name, other, NULL);
}
/* The same for `__len__`, `__hash__`, `__bool__` and `__contains__`. Returns -1 for an error. */
Py_ssize_t call_wrapper_for_number(PyObject *self, const char *name, PyObject *other);
/* The names of the methods for Py_LT, Py_EQ and the like */
extern const char *const COMPARISON_NAMES[];

/* Objects -------------------------------------------------------------------------------------- */

typedef struct {
    PyObject_HEAD module_state *state;
    fc_card code;
} card_object;

typedef struct {
    PyObject_HEAD module_state *state; /* NULL until the mask is set */
    fc_hand mask;
} hand_object;

/* The base of CardList and of Rng; holders.c explains it. */
typedef struct {
    PyObject_HEAD module_state *state;
    enum { NOT_ALLOCATED, LIST_HOLDER, RNG_HOLDER } kind;
    PyObject *lease, *pointer;
    PyObject *rng; /* for a list, the Rng that rng=None means */
} holder_object;

typedef struct {
    holder_object holder;
    py_list list;
} list_object;

typedef struct {
    holder_object holder;
    py_rng rng;
} rng_object;

/* What is inside a holder, or NULL if it was made without __init__. */
static inline py_list *list_in(PyObject *holder) {
    return ((holder_object *)holder)->kind ? &((list_object *)holder)->list : NULL;
}

static inline py_rng *rng_in(PyObject *holder) {
    return ((holder_object *)holder)->kind ? &((rng_object *)holder)->rng : NULL;
}

extern PyType_Spec SHORTCUT_SPEC, LEASE_SPEC, LIST_HOLDER_SPEC, RNG_HOLDER_SPEC, CARD_SPEC,
    HAND_SPEC, LIST_SPEC, MEMBER_SPEC, ITERATOR_SPEC, VALUE_SPEC;

PyObject *new_hand(module_state *state, fc_hand mask);
/* These make a holder ready for use, as its `_allocate` method does. */
static inline py_list *allocate_list(module_state *state, PyObject *holder) {
    ((holder_object *)holder)->state = state;
    ((holder_object *)holder)->kind = LIST_HOLDER;
    return list_in(holder);
}

static inline py_rng *allocate_rng(module_state *state, PyObject *holder) {
    ((holder_object *)holder)->state = state;
    ((holder_object *)holder)->kind = RNG_HOLDER;
    return rng_in(holder);
}

/* The generator inside an Rng, or NULL for any other object. */
py_rng *generator_of(PyObject *object);
PyObject *get_list_rng(PyObject *holder, void *unused);
int set_list_rng(PyObject *holder, PyObject *rng, void *unused);

void holder_dealloc(PyObject *holder);
int holder_traverse(PyObject *holder, visitproc visit, void *arg);
int holder_clear(PyObject *holder);

/* A new CardList, Deck or Shoe, to be the `target` of a copy, a slice or a join. */
PyObject *new_blank(module_state *state, PyTypeObject *type, PyObject *rng);
/* An iterator over these cards. */
PyObject *new_iterator(module_state *state, const fc_card *codes, int count);
/* Returns change(list, generator), or a negative number. `rng` may be None for the list's own. */
int with_rng(const module_state *state, PyObject *pile, PyObject *rng,
             int (*change)(py_list *, py_rng *));

/* Arguments ------------------------------------------------------------------------------------ */

/* Each of these reads an argument of the usual kind. For any other, it returns false, NULL or -1,
 * and sets no error. */

static inline int read_card(const module_state *state, PyObject *object) {
    return Py_TYPE(object) == state->card ? ((card_object *)object)->code : -1;
}

static inline int read_suit(const module_state *state, PyObject *object) {
    for (int suit = 0; suit < SUITS; suit++)
        if (object == state->suits[suit])
            return suit;
    return -1;
}

/* A Hand, and not one of a subclass, which might override `codes`. */
static inline bool read_hand(const module_state *state, PyObject *object, fc_hand *mask) {
    if (Py_TYPE(object) != state->hand || !((hand_object *)object)->state)
        return false;
    *mask = ((hand_object *)object)->mask;
    return true;
}

/* Whether it is a CardList, Deck or Shoe, and not of a user's subclass. */
static inline bool is_plain_pile(const module_state *state, PyObject *object) {
    PyTypeObject *type = Py_TYPE(object);
    return type == state->deck || type == state->cardlist || type == state->shoe;
}

static inline py_list *read_list(const module_state *state, PyObject *object) {
    bool is_list =
        is_plain_pile(state, object) || PyType_IsSubtype(Py_TYPE(object), state->list_holder);
    return is_list ? list_in(object) : NULL;
}

/* For a method that the wrapper writes in terms of another, which a subclass may override */
static inline py_list *read_plain_list(const module_state *state, PyObject *object) {
    return is_plain_pile(state, object) ? list_in(object) : NULL;
}

static inline bool is_list_or_tuple(PyObject *object) {
    return PyList_CheckExact(object) || PyTuple_CheckExact(object);
}

/* The usual text of one card, such as "As". */
int read_text_of_card(const module_state *state, PyObject *object);
static inline int read_card_or_text(const module_state *state, PyObject *object) {
    int code = read_card(state, object);
    return code >= 0 ? code : read_text_of_card(state, object);
}

/* An int from `least` to `most`. NumPy's integers and IntEnums count too. */
bool read_other_int(PyObject *object, long long *value);
static inline bool read_int(PyObject *object, long long least, long long most, long long *value) {
    int overflow = 0;
    if (PyLong_CheckExact(object))
        *value = PyLong_AsLongLongAndOverflow(object, &overflow);
    else if (!read_other_int(object, value))
        return false;
    return !overflow && *value >= least && *value <= most;
}

/* An int from 0 to 2**64 - 1. */
bool read_uint64(PyObject *object, uint64_t *value);

/* An index into a list or a hand, which may be negative. */
static inline bool read_index(PyObject *object, int *index) {
    long long value;
    bool is_usual = read_int(object, -FC_MAX_CARDS, FC_MAX_CARDS, &value);
    *index = is_usual ? (int)value : 0;
    return is_usual;
}

/* A slice. Its bounds' __index__ methods may run, so an error such as Ctrl-C's can be left set. */
bool read_slice(PyObject *object, fc_slice *slice);
/* An Rng, or None for the process's. */
py_rng *read_rng(const module_state *state, PyObject *object);
/* The codes of a Card, the usual text, a list, tuple or set of those, a Hand or a pile. Returns how
 * many, at most `room`. */
int read_cards(const module_state *state, PyObject *object, fc_card *out, int room);
/* The same cards as a mask; none may be repeated. */
bool read_mask(const module_state *state, PyObject *object, fc_hand *mask);

/* What a suit stands for. An operator that could add cards must not bring in a low ace. */
#define WITH_LOW_ACE UINT64_MAX
#define WITHOUT_LOW_ACE FC_STANDARD

/* The cards of a Rank, or those of a Suit that are among `suit_cards`. Otherwise 0. */
FC_INLINE fc_hand read_suit_or_rank(const module_state *state, PyObject *object,
                                    fc_hand suit_cards) {
    if (Py_TYPE(object) == state->rank)
        return FC_EACH_SUIT << (PyLong_AsUnsignedLongMask(object) % RANKS);
    /* Which suit it is cannot be predicted, so all four are tried without a branch. */
    fc_hand mask = 0;
    for (int suit = 0; suit < SUITS; suit++)
        mask |= fc_hand_suit(suit_cards, suit) & (0 - (fc_hand)(object == state->suits[suit]));
    return mask;
}

/* A list, tuple or set of Suits, Ranks and distinct Cards. */
bool read_selection(const module_state *state, PyObject *object, fc_hand suit_cards, fc_hand *mask);

/* The mask of an operator's operand: Suits, Ranks, or cards without a repeat. */
FC_INLINE bool read_operand(const module_state *state, PyObject *object, fc_hand suit_cards,
                            fc_hand *mask) {
    if (read_hand(state, object, mask))
        return true;
    int code = read_card(state, object);
    *mask = code >= 0 ? fc_hand_of((fc_card)code) : read_suit_or_rank(state, object, suit_cards);
    return *mask != 0 || read_mask(state, object, mask) ||
           read_selection(state, object, suit_cards, mask);
}

/* The sizes of hands dealt from `cards` cards, from a list or tuple of ints. Returns how many. */
int read_sizes(PyObject *object, int cards, char sizes[FC_MAX_HANDS]);
/* A deck's name, a DeckType or a Hand: its distinct cards, and its usual number of packs. */
bool read_deck(const module_state *state, PyObject *object, fc_hand *mask, long long *packs);

/* Results -------------------------------------------------------------------------------------- */

/* A core's result is a code or OK, or else a negative status that the wrapper must explain. */
static inline PyObject *card_or_hand_over(const module_state *state, int code) {
    return code < 0 ? HAND_OVER : Py_NewRef(state->cards[code]);
}

static inline PyObject *none_or_hand_over(int status) {
    return status < 0 ? HAND_OVER : Py_NewRef(Py_None);
}

static inline PyObject *int_or_hand_over(int number) {
    return number < 0 ? HAND_OVER : PyLong_FromLong(number);
}

static inline PyObject *bytes_or_hand_over(const void *bytes, int count) {
    return count < 0 ? HAND_OVER : PyBytes_FromStringAndSize(bytes, count);
}

static inline PyObject *new_bool(bool value) { return Py_NewRef(value ? Py_True : Py_False); }

/* Gives a new object, which is NULL if it could not be made, to a new tuple. */
static inline bool put_in_tuple(PyObject *tuple, int index, PyObject *item) {
    return item && PyTuple_SetItem(tuple, index, item) == 0;
}

/* Fills a new list with these cards, and returns it. */
PyObject *fill_with_cards(const module_state *state, PyObject *list, const fc_card *codes,
                          int count);
/* A list of these cards. */
PyObject *new_card_list(const module_state *state, const fc_card *codes, int count);

/* The same, or HAND_OVER if `count` is a negative status. */
static inline PyObject *cards_or_hand_over(const module_state *state, const fc_card *codes,
                                           int count) {
    return count < 0 ? HAND_OVER : new_card_list(state, codes, count);
}

/* The usual text of at most MAX_QUICK_CARDS cards, such as "As Kd". */
PyObject *new_text(const module_state *state, const fc_card *codes, int count);

/* The result of comparing two numbers by Py_LT, Py_EQ or the like. */
PyObject *compare_numbers(long long left, long long right, int operation);

#endif
