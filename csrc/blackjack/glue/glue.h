/* What the shortcuts need of the glue for blackjack. */
#ifndef PY_BLACKJACK_H
#define PY_BLACKJACK_H

#include "../../glue/types.h"

typedef struct {
    int running;    /* the sum of the tags of the cards dealt */
    int cards_left; /* at the same moment */
} py_count;

py_count py_blackjack_count(py_list *shoe, const char *tags);

#endif
