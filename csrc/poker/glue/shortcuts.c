/* Shortcuts for poker. */
#include "../../glue/shortcuts/shortcuts.h"
#include "glue.h"

#include <string.h>

/* Values --------------------------------------------------------------------------------------- */

/* poker.Value */
typedef struct {
    PyObject_HEAD unsigned long long hole, board, wild;
    int number, game;
} value_object;

static Py_hash_t value_hash(PyObject *self) { return ((value_object *)self)->number; }

static PyObject *value_as_int(PyObject *self) {
    return PyLong_FromLong(((value_object *)self)->number);
}

static PyObject *value_compare(PyObject *self, PyObject *other, int operation) {
    /* A subclass may have overridden one comparison, from which the wrapper derives the others. */
    bool is_plain = PyType_GetSlot(Py_TYPE(self), Py_tp_richcompare) == (void *)value_compare;
    if (!is_plain || Py_TYPE(other) != Py_TYPE(self) ||
        ((value_object *)self)->game != ((value_object *)other)->game)
        return call_wrapper(self, COMPARISON_NAMES[operation], other);
    return compare_numbers(((value_object *)self)->number, ((value_object *)other)->number,
                           operation);
}

static PyMemberDef VALUE_MEMBERS[] = {
    {"_hole", T_ULONGLONG, offsetof(value_object, hole), 0, NULL},
    {"_board", T_ULONGLONG, offsetof(value_object, board), 0, NULL},
    {"_wild", T_ULONGLONG, offsetof(value_object, wild), 0, NULL},
    {"_game", T_INT, offsetof(value_object, game), 0, NULL},
    {"_number", T_INT, offsetof(value_object, number), 0, NULL},
    {NULL, 0, 0, 0, NULL},
};
static PyType_Slot VALUE_SLOTS[] = {
    {Py_tp_dealloc, (void *)untrack_and_free},
    {Py_tp_traverse, (void *)traverse_type},
    {Py_tp_members, VALUE_MEMBERS},
    {Py_tp_hash, (void *)value_hash},
    {Py_tp_richcompare, (void *)value_compare},
    {Py_nb_int, (void *)value_as_int},
    {0, NULL},
};

PyType_Spec VALUE_SPEC = {
    .name = "fastcards.poker.Value",
    .basicsize = sizeof(value_object),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_BASETYPE,
    .slots = VALUE_SLOTS,
};

/* Reads a game's exact name. The wrapper supplies a dict of the names and their numbers. */
static bool read_game(const shortcut *self, PyObject *name, int *game) {
    if (!PyUnicode_CheckExact(name))
        return false;
    PyObject *number = PyDict_GetItem(PyTuple_GetItem(self->data, 0), name);
    if (number)
        *game = (int)PyLong_AsLong(number);
    return number != NULL;
}

/* Reads text that the wrapper has seen before as wild cards, and keeps in a dict for us. */
static bool read_wild_text(const shortcut *self, PyObject *text, fc_hand *mask) {
    PyObject *seen = PyTuple_GetItem(self->data, 1);
    PyObject *found = PyUnicode_CheckExact(text) ? PyDict_GetItem(seen, text) : NULL;
    return found && read_uint64(found, mask);
}

/* Other text, and a set that may hold some, is for the wrapper. To it, "2s" is ambiguous and
 * "joker" is two cards. */
static bool read_wild_part(const shortcut *self, PyObject *part, fc_hand *mask) {
    if (PyUnicode_Check(part))
        return read_wild_text(self, part, mask);
    return !PyAnySet_Check(part) && read_operand(self->state, part, WITH_LOW_ACE, mask);
}

/* Reads the wild cards: such text, an operand, or a list of those. */
static bool read_wild(const shortcut *self, PyObject *wild, fc_hand *mask) {
    if (!is_list_or_tuple(wild))
        return read_wild_part(self, wild, mask);
    PyObject *parts = Py_SIZE(wild) <= FC_CODES ? PySequence_Tuple(wild) : NULL;
    bool is_usual = parts != NULL;
    *mask = 0;
    for (Py_ssize_t i = 0; is_usual && i < PyTuple_Size(parts); i++) {
        fc_hand named = 0;
        PyObject *part = PyTuple_GetItem(parts, i);
        is_usual = read_wild_part(self, part, &named);
        *mask |= named;
    }
    Py_XDECREF(parts);
    return is_usual;
}

/* evaluate(cards, board, game, wild, partial) */
static PyObject *evaluate(const shortcut *self, PyObject *const *arguments) {
    fc_hand wild = 0;
    bool partial = arguments[4] == Py_True;
    if ((arguments[3] != Py_None && !read_wild(self, arguments[3], &wild)) ||
        (arguments[4] != Py_False && !partial))
        return HAND_OVER;
    fc_hand cards, board = 0;
    if (!read_mask(self->state, arguments[0], &cards) ||
        (arguments[1] != self->defaults[1] && !read_mask(self->state, arguments[1], &board)))
        return HAND_OVER;
    int game = FC_HOLDEM;
    if (arguments[2] == self->defaults[2]) {
        if (board && fc_popcount(cards) == FC_MIN_OMAHA_CARDS)
            return HAND_OVER; /* It may be meant as Omaha. */
    } else if (!read_game(self, arguments[2], &game)) {
        return HAND_OVER;
    }
    int number = FC_NO_VALUE;
    if (!wild && !partial)
        number = py_poker_value(game, cards, board);
    else if (game == FC_HOLDEM || game == FC_SHORT_DECK)
        number = py_poker_wild_value(game, cards, board, wild, partial ? 1 : FC_HAND_CARDS);
    if (number == FC_NO_VALUE)
        return HAND_OVER;
    value_object *value = PyObject_GC_New(value_object, self->state->value);
    if (value) {
        value->hole = cards;
        value->board = board;
        value->wild = wild & (cards | board);
        value->game = game;
        value->number = number;
        PyObject_GC_Track(value);
    }
    return (PyObject *)value;
}

/* Equity --------------------------------------------------------------------------------------- */

/* The shortcut answers the small questions: known hole cards, in any game, from the flop on. Those
 * take microseconds, so it keeps the GIL. */

/* What the wrapper supplies, after the games that read_game needs */
enum { DECK_OF_GAME = 1, MAX_THREADS, EQUITY_CLASS, EQUITY_FIELDS, PRIZES, WHOLE_POT };

static PyObject *supplied(const shortcut *self, int which) {
    return PyTuple_GetItem(self->data, which);
}

typedef struct {
    fc_table table;
    fc_hand holes[FC_MAX_PLAYERS];
} matchup;

/* Reads cards or their text, and takes them out of `left`, which must have them all. */
static bool take_cards(const shortcut *self, PyObject *cards, fc_hand *left, fc_hand *taken) {
    if (!read_mask(self->state, cards, taken) || *taken & ~*left)
        return false;
    *left ^= *taken;
    return true;
}

/* `players` is a tuple. Returns false unless the deal is legal, and has a flop. */
static bool read_matchup(const shortcut *self, PyObject *players, PyObject *board, PyObject *dead,
                         PyObject *game, matchup *out) {
    fc_table *table = &out->table;
    Py_ssize_t seats = PyTuple_Size(players);
    if (seats < 2 || seats > FC_MAX_PLAYERS || !read_game(self, game, &table->game))
        return false;
    PyObject *deck = PyTuple_GetItem(supplied(self, DECK_OF_GAME), table->game);
    fc_hand left = PyLong_AsUnsignedLongLong(deck), dead_cards;
    if (!take_cards(self, board, &left, &table->board) ||
        !take_cards(self, dead, &left, &dead_cards))
        return false;
    table->players = (int)seats;
    table->deck = left;
    for (int seat = 0; seat < seats; seat++)
        if (!take_cards(self, PyTuple_GetItem(players, seat), &left, &out->holes[seat]) ||
            fc_popcount(out->holes[seat]) != fc_popcount(out->holes[0]))
            return false;
    int held = table->hole_cards = fc_popcount(out->holes[0]);
    int to_come = FC_BOARD_CARDS - fc_popcount(table->board);
    bool is_right_count = is_omaha(table->game)
                              ? held >= FC_MIN_OMAHA_CARDS && held <= FC_MAX_HOLE_CARDS
                              : held == FC_HOLE_CARDS;
    return is_right_count && to_come >= 0 && to_come <= FC_BOARD_CARDS - FC_FLOP_CARDS &&
           to_come <= fc_popcount(left);
}

/* What one player has won, over all the showdowns. */
typedef struct {
    int64_t parts, wins, ties;
} winnings;

/* One way for a player to win something in a showdown: the wrapper's Prize. */
typedef struct {
    int player, parts, place, is_win;
} prize;

/* Plays every board, and adds to each player's winnings. Returns false if memory has run out. */
static bool play_out(const shortcut *self, const matchup *deal, winnings won[FC_MAX_PLAYERS]) {
    const fc_table *table = &deal->table;
    bool is_hi_lo = table->game == FC_OMAHA_HI_LO;
    PyObject *packed =
        PyObject_CallFunction(supplied(self, PRIZES), "ii", table->players, is_hi_lo);
    fc_poker_scratch *scratch = packed ? PyMem_Malloc(sizeof *scratch) : NULL;
    if (scratch) {
        const int64_t weight = 1;
        int64_t shares[sizeof(fc_split_shares) / sizeof(int64_t)];
        memset(shares, 0, is_hi_lo ? sizeof(fc_split_shares) : sizeof(fc_shares));
        py_poker_enumerate(backend_in_use(self->state), table, deal->holes, &weight, 1, scratch,
                           shares);
        const prize *prizes = (const prize *)PyBytes_AsString(packed);
        for (size_t p = 0; p < (size_t)Py_SIZE(packed) / sizeof(prize); p++) {
            winnings *player = &won[prizes[p].player];
            int64_t showdowns = shares[prizes[p].place];
            player->parts += prizes[p].parts * showdowns;
            *(prizes[p].is_win ? &player->wins : &player->ties) += showdowns;
        }
    }
    bool is_done = scratch != NULL;
    PyMem_Free(scratch);
    Py_XDECREF(packed);
    return is_done;
}

/* Text names a player as it was typed, and cards as their Hand prints. */
static PyObject *name_of_player(const shortcut *self, PyObject *player, fc_hand hole) {
    if (PyUnicode_CheckExact(player))
        return Py_NewRef(player);
    fc_card codes[FC_MAX_HOLE_CARDS];
    return new_text(self->state, codes, fc_hand_to_cards(hole, codes));
}

static PyObject *new_equity(const shortcut *self, PyObject *players, const matchup *deal,
                            const winnings *won) {
    /* In the order of Equity's fields. Those before TRIALS have an item for each player. */
    enum { PLAYERS, EQUITY, WINS, TIES, TRIALS, EXACT, STANDARD_ERROR, FIELDS };
    int seats = deal->table.players;
    int64_t all_parts = 0;
    for (int seat = 0; seat < seats; seat++)
        all_parts += won[seat].parts;

    PyObject *values[FIELDS] = {[EXACT] = Py_NewRef(Py_True)};
    int64_t trials = all_parts / PyLong_AsLong(supplied(self, WHOLE_POT));
    bool ready = (values[TRIALS] = PyLong_FromLongLong(trials)) &&
                 (values[STANDARD_ERROR] = PyFloat_FromDouble(0));
    for (int field = 0; ready && field < TRIALS; field++)
        ready = (values[field] = PyTuple_New(seats)) != NULL;
    for (int seat = 0; ready && seat < seats; seat++) {
        PyObject *player = PyTuple_GetItem(players, seat);
        double share = (double)won[seat].parts / (double)all_parts;
        ready =
            put_in_tuple(values[PLAYERS], seat, name_of_player(self, player, deal->holes[seat])) &&
            put_in_tuple(values[EQUITY], seat, PyFloat_FromDouble(share)) &&
            put_in_tuple(values[WINS], seat, PyLong_FromLongLong(won[seat].wins)) &&
            put_in_tuple(values[TIES], seat, PyLong_FromLongLong(won[seat].ties));
    }

    /* The class is frozen, so its own __init__ sets the fields in this way too. */
    PyTypeObject *type = (PyTypeObject *)supplied(self, EQUITY_CLASS);
    PyObject *result = ready ? PyType_GenericAlloc(type, 0) : NULL;
    for (int field = 0; field < FIELDS; field++) {
        PyObject *name = PyTuple_GetItem(supplied(self, EQUITY_FIELDS), field);
        if (result && PyObject_GenericSetAttr(result, name, values[field]) < 0)
            Py_CLEAR(result);
        Py_XDECREF(values[field]);
    }
    return result;
}

/* equity(players, board, dead, game, exact, trials, rng, threads) */
static PyObject *equity(const shortcut *self, PyObject *const *arguments) {
    PyObject *exact = arguments[4], *trials = arguments[5], *threads = arguments[7];
    long long most_threads = PyLong_AsLongLong(supplied(self, MAX_THREADS)), thread_count;
    if ((exact != Py_None && exact != Py_True) || trials != Py_None ||
        !read_rng(self->state, arguments[6]) ||
        (threads != Py_None && !read_int(threads, 1, most_threads, &thread_count)) ||
        !is_list_or_tuple(arguments[0]) || Py_SIZE(arguments[0]) > FC_MAX_PLAYERS)
        return HAND_OVER;
    PyObject *players = PySequence_Tuple(arguments[0]), *result = HAND_OVER;
    matchup deal;
    winnings won[FC_MAX_PLAYERS] = {0};
    if (players && read_matchup(self, players, arguments[1], arguments[2], arguments[3], &deal) &&
        play_out(self, &deal, won))
        result = new_equity(self, players, &deal, won);
    Py_XDECREF(players);
    return result;
}

const shortcut_entry POKER_SHORTCUTS[] = {
    {"evaluate", evaluate},
    {"equity", equity},
    {NULL, NULL},
};
