/* What the shortcuts need of the glue for re-deals. */
#ifndef PY_DEALER_H
#define PY_DEALER_H

#include "../../glue/types.h"

bool py_redeal(py_rng *rng, const char *cards, int count, const char *sizes, const uint64_t *lacks,
               int hands, char *owners);

#endif
