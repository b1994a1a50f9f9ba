/* How the glue gets at the fc_rng of a generator. */
#ifndef PY_RNG_H
#define PY_RNG_H

#include "types.h"

fc_rng *borrow_room(py_rng *self);
void return_room(py_rng *self, const fc_rng *borrowed);

/* Runs `statement` under the generator's lock, with `rng` as its fc_rng. */
#define WITH_RNG(generator, statement)                                                             \
    do {                                                                                           \
        lock(&(generator)->lock);                                                                  \
        fc_rng *rng = (generator)->full ? (generator)->full : borrow_room(generator);              \
        statement;                                                                                 \
        if (!(generator)->full)                                                                    \
            return_room(generator, rng);                                                           \
        unlock(&(generator)->lock);                                                                \
    } while (0)

#endif
