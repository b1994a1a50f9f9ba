/* Measures and conversions of arrays of masks. docs/internals/kernels.md explains them. */
#ifndef FC_MASKS_H
#define FC_MASKS_H

#include "../backends.h"

/* Each of `cards` adds `weight` to the total of a hand that holds it. */
typedef struct {
    fc_hand cards;
    double weight;
} fc_weighted_set;

typedef enum { FC_INT8, FC_INT16, FC_INT32, FC_INT64, FC_FLOAT64 } fc_number_type;

/* Writes each hand's total to `out`, an array of `type`. For an integer type the weights must be
 * whole, and every total must fit both the type and a double.
 *
 * FROZEN: a total is the sum, in the order of the sets, of each weight times its number of cards,
 * with every product and sum rounded to a double. Conditions compare it, so it shapes seeded deals.
 */
typedef void fc_totals_kernel(const fc_hand *hands, size_t count, const fc_weighted_set *sets,
                              size_t set_count, fc_number_type type, void *out);
FC_DECLARE_KERNELS(fc_totals);

/* A holding is the 16 bits of one suit. */
enum { FC_HOLDINGS = 1 << 16 };

/* Writes for each hand the sum, over its suits, of table[holding] times the suit's factor. */
void fc_look_up_suits(const fc_hand *hands, size_t count, const uint8_t table[FC_HOLDINGS],
                      const uint32_t factors[4], uint32_t *out);

/* Writes a row of `width` bytes for each hand. Byte i is 1 if the hand holds the card columns[i],
 * and otherwise 0. The width is from 8 to FC_CODES. */
void fc_one_hot(const fc_hand *hands, size_t count, const fc_card *columns, int width,
                uint8_t *out);

#endif
