/* The objects behind Python's handles. Take a list's lock before a generator's. */
#ifndef PY_TYPES_H
#define PY_TYPES_H

#include "threads.h"
#include "../fastcards.h"

enum { PY_NO_MEMORY = -7, PY_CHANGED = -8 };

typedef struct {
    py_lock lock;
    fc_rng rng;
} py_rng;

enum { PY_GROWS = -1 }; /* the capacity of a list that grows as needed */
enum { PY_PART_CARDS, PY_PART_BURNED, PY_PART_DEALT, PY_PART_BUILT };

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
    fc_list tray; /* a shoe's record of the cards dealt from it, in order */

    /* A call with one argument costs half as much as one with two, so a list carries its usual
     * ones. The handle keeps the generator alive. */
    py_rng *rng;
    fc_list built;
    py_recipe recipe;
} py_list;

#include "core.h"

#endif
