/* Measures and conversions of arrays of masks. docs/internals/kernels.md explains them. */
#ifndef FC_MASKS_H
#define FC_MASKS_H

#include "../backends.h"
#include "../bits.h"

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

enum { FC_BYTE_VALUES = 256 };

/* The columns of one-hot rows. The first two tables are by a byte's number, and then its value. */
typedef struct {
    uint64_t of_cards[FC_MASK_BYTES][FC_BYTE_VALUES]; /* a bit for the column of each card */
    fc_hand cards[FC_MASK_BYTES][FC_BYTE_VALUES];     /* the other way */
    uint64_t unpacked[FC_BYTE_VALUES];                /* eight bytes for eight bits */
    int width;
} fc_columns;

/* Column i is for the card codes[i]. The width is from 8 to FC_CODES. */
void fc_tabulate_columns(const fc_card *codes, int width, fc_columns *columns);
/* Writes a row of bytes for each hand, with 1 for a card that it holds and 0 for any other. */
void fc_one_hot(const fc_columns *columns, const fc_hand *hands, size_t count, uint8_t *out);
/* The reverse. Returns the number of rows before the first that has a byte over 1. */
size_t fc_from_one_hot(const fc_columns *columns, const uint8_t *rows, size_t count, fc_hand *out);

/* Text. _core/backend/records.py describes the fields of a row. */

enum fc_field_kind {
    FC_TEXT,
    FC_TEXT_BY_BOARD,
    FC_BOARD,
    FC_NUMBER,
    FC_BY_SUIT,
    FC_SPACED_HOLDING,
    FC_CARDS_UP,
    FC_CARDS_DOWN,
    FC_PILE
};

/* The most characters of a number. Any text has at least FC_SHORT_TEXT bytes that may be read. */
enum { FC_MAX_DIGITS = 20, FC_SHORT_TEXT = 16 };

typedef struct {
    const char *bytes;
    size_t length;
} fc_text;

typedef struct {
    int kind, column, suit, size;
    const fc_text *texts;
} fc_field;

typedef struct {
    const void *cards;             /* masks, or codes for FC_PILE */
    size_t width;                  /* how many are in a row */
    const int64_t *const *numbers; /* by column */
    int64_t first_board, boards_per_row;
} fc_rows;

/* Writes the fields of each row from `start` to `stop`, and returns the number of bytes. `out`
 * needs room for FC_SHORT_TEXT more. */
size_t fc_write_rows(const fc_field *fields, int field_count, const fc_rows *rows, size_t start,
                     size_t stop, char *out);

#endif
