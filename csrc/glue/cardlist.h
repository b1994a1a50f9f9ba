/* What cardlist.c shares with deck.c. Their callers hold the list's lock. */
#ifndef PY_CARDLIST_H
#define PY_CARDLIST_H

#include "rng.h"

/* The body of a function that returns `expression`, worked out under the list's lock. */
#define RETURN_LOCKED(type, expression)                                                            \
    lock(&self->lock);                                                                             \
    type result = (expression);                                                                    \
    unlock(&self->lock);                                                                           \
    return result

/* Stands in a tray for a burned card that was put back, so that the dealt cards start where they
 * did. */
enum { GAP = FC_CODES };

/* Two lists are locked in the order of their addresses. They may be the same list. */
static inline void lock_both(py_list *a, py_list *b) {
    py_list *first = (uintptr_t)a < (uintptr_t)b ? a : b, *second = first == a ? b : a;
    lock(&first->lock);
    if (second != first)
        lock(&second->lock);
}

static inline void unlock_both(py_list *a, py_list *b) {
    unlock(&a->lock);
    if (b != a)
        unlock(&b->lock);
}

/* Grows the storage to hold `length` cards, or as many as a list may have. */
bool grow(fc_list *list, int length);
/* Makes sure that dealing `count` cards cannot fail at the tray. */
int tray_room(py_list *self, int count);
/* Records `count` cards that lay in this order, top first. */
void record_from_top(py_list *self, const fc_card *cards, int count);
/* Closes up the gaps among `count` cards, and returns how many cards there are. */
int close_gaps(fc_card *cards, int count);
int copy_from(py_list *self, const char *cards, int count);
int fill_shuffled(py_list *self, const char *cards, int count, py_rng *rng);

#define WITH_ROOM(length, expression)                                                              \
    (!self->grows || grow(&self->list, length) ? (expression) : PY_NO_MEMORY)

#endif
