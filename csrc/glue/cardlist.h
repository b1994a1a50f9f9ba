/* What cardlist.c shares with deck.c. Callers hold the list's lock. */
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

static inline fc_places all_of(const fc_list *part) { return (fc_places){0, 1, part->length}; }

/* Grows one of the list's three parts to hold `length` cards, or as many as a list may have. */
bool grow(py_list *self, fc_list *part, int length);

#define WITH_ROOM(length, expression)                                                              \
    ((length) <= self->list.capacity || !self->grows || grow(self, &self->list, length)            \
         ? (expression)                                                                            \
         : PY_NO_MEMORY)

/* Makes sure that dealing `count` cards cannot fail at the tray. */
int tray_room(py_list *self, int count);
/* Takes out the cards at some places, and records them, top first. So does `out`, unless NULL. */
int take(py_list *self, fc_places at, fc_card *out);
int overwrite(py_list *self, const char *cards, int count);
int fill_shuffled(py_list *self, const char *cards, int count, py_rng *generator);

#endif
