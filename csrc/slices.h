/* Slices of a list. Reading, replacing, removing and searching one serve all that a Python sequence
 * does. These are for the glue, and are no part of the public header. */
#ifndef FC_SLICES_H
#define FC_SLICES_H

#include "fastcards.h"

/* Stands for an end that a slice leaves open. No bound is further from zero. */
enum { FC_OPEN_END = 1 << 20 };

/* As in Python, a negative bound counts from the end, and one past either end stops there. The step
 * is not zero. */
typedef struct {
    int start, stop, step;
    int least_length; /* a shorter list has no such slice: FC_BAD_INDEX */
} fc_slice;

#define FC_WHOLE ((fc_slice){0, FC_OPEN_END, 1, 0})
#define FC_AT_END ((fc_slice){FC_OPEN_END, FC_OPEN_END, 1, 0})
#define FC_TOP(count) ((fc_slice){-1, -(count) - 1, -1, count}) /* top first */

/* A slice of a list of known length: `count` places, from `first` on and `step` apart. */
typedef struct {
    int first, step, count;
} fc_places;

static inline int fc_place_of_bound(int bound, int length, int step) {
    int lowest = step < 0 ? -1 : 0, highest = lowest + length;
    int place = bound < 0 ? bound + length : bound;
    return place < lowest ? lowest : place > highest ? highest : place;
}

static inline fc_places fc_places_of(fc_slice slice, int length) {
    int first = fc_place_of_bound(slice.start, length, slice.step);
    int stop = fc_place_of_bound(slice.stop, length, slice.step);
    int span = slice.step < 0 ? first - stop : stop - first;
    int stride = slice.step < 0 ? -slice.step : slice.step;
    int count = span <= 0 ? 0 : stride == 1 ? span : (span - 1) / stride + 1;
    return (fc_places){first, slice.step, count};
}

/* The same places, highest first. */
static inline fc_places fc_from_the_top(fc_places at) {
    return at.step < 0 ? at : (fc_places){at.first + at.step * (at.count - 1), -at.step, at.count};
}

static inline bool fc_are_codes(const fc_card *cards, int count) {
    fc_card all_codes = 0; /* FC_CODES is a power of two, so this is below it if every code is */
    for (int i = 0; i < count; i++)
        all_codes |= cards[i];
    return all_codes < FC_CODES;
}

/* Writes the cards at some places, and returns how many. */
int fc_read_places(const fc_card *cards, fc_places at, fc_card *out);
/* The first of some places that holds `card`, or FC_NOT_FOUND. The step must be 1. */
int fc_list_find(const fc_list *list, fc_places at, fc_card card);
/* Unless the step is 1, there must be one card for each place, or this is FC_BAD_ARGUMENT. */
int fc_list_replace_places(fc_list *list, fc_places at, const fc_card *cards, int count);
int fc_list_remove_places(fc_list *list, fc_places at);

#endif
