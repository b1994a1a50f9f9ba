/* A generator and a list, as Python holds them. Zeroed memory is a valid start for either.
 * Take a list's lock before a generator's. */
#ifndef PY_TYPES_H
#define PY_TYPES_H

#include "threads.h"
#include "../slices.h"

enum { PY_NO_MEMORY = -7, PY_CHANGED = -8 };

/* An fc_rng is mostly room for working ahead, which a generator earns by being used. Until then it
 * keeps only the fields that come before that room, and borrows the rest for each call. */
typedef struct {
    py_lock lock;
    int calls;    /* made with borrowed room */
    fc_rng *full; /* NULL until it has room of its own */
    char position[offsetof(fc_rng, singles_ahead)];
} py_rng;

enum { PY_GROWS = -1 }; /* the capacity of a list that grows as needed */
enum { PY_PART_BURNED, PY_PART_DEALT, PY_PART_BUILT };

/* What a reset does, once it has put back the cards that the deck was built with. */
typedef struct {
    bool shuffled;
    int burn;       /* cards that a shoe then puts aside */
    int behind_cut; /* cards that lie behind a shoe's cut card */
} py_recipe;

typedef struct {
    py_lock lock;
    bool grows, has_tray;
    fc_list list;
    fc_list tray;  /* a shoe's record of the cards dealt from it, in order */
    fc_list built; /* the cards that a reset puts back */
    py_recipe recipe;
    uint32_t refills;        /* how often the tray has been started anew */
    fc_card small[FC_CODES]; /* the storage of `list`, until it needs more */
} py_list;

/* All but the cards */
typedef struct {
    int capacity; /* or PY_GROWS */
    uint32_t flags, persistent, ephemeral, refills;
} py_settings;

#include "core.h"

/* These free what a list or generator has allocated. Only its owner calls them, so cffi is not told
 * of them. */
void py_list_release(py_list *list);
void py_rng_release(py_rng *rng);

/* What the shortcuts need of the glue, beside what cffi is told of */
void py_shuffle(py_rng *rng, fc_card *cards, int count);
int py_choice(py_rng *rng, uint64_t hand);

#endif
