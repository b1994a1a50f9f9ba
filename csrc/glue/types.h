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

typedef struct {
    py_lock lock;
    bool grows, has_tray;
    fc_list list;
    fc_list tray; /* a shoe's record of the cards dealt from it, in order */

    /* A call with one argument costs half as much as one with two, so a list carries its usual
     * ones. The handle keeps the generator alive. */
    py_rng *rng;
    fc_list built;
    bool shuffled;
    int burn;
} py_list;

#include "core.h"

#endif
