/* Rows of hands and numbers as text. */
#include "masks.h"
#include "../bits.h"

#include <string.h>

static const char RANK_LETTERS[] = "YL23456789TJQKAZ";

/* The ranks of one suit, from the highest down. With `is_spaced`, a space follows each, and a void
 * is a dash. */
static char *write_suit(char *out, fc_hand hand, int suit, bool is_spaced) {
    unsigned ranks = (unsigned)(fc_hand_suit(hand, suit) >> 16 * suit);
    int step = 1 + is_spaced, length = step * fc_popcount(ranks);
    if (is_spaced && !ranks) {
        memcpy(out, "- ", 2);
        return out + 2;
    }
    for (char *at = out + length; ranks; ranks &= ranks - 1) {
        at -= step;
        at[is_spaced] = ' '; /* If it is not, the letter overwrites this. */
        at[0] = RANK_LETTERS[fc_lowest(ranks)];
    }
    return out + length;
}

/* In decimal, with spaces before it up to `width`. */
static char *write_number(char *out, int64_t number, int width) {
    char digits[FC_MAX_DIGITS], *first = digits + FC_MAX_DIGITS;
    uint64_t rest = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    do
        *--first = (char)('0' + rest % 10);
    while (rest /= 10);
    if (number < 0)
        *--first = '-';
    for (int length = (int)(digits + FC_MAX_DIGITS - first); length < width; length++)
        *out++ = ' ';
    while (first < digits + FC_MAX_DIGITS)
        *out++ = *first++;
    return out;
}

FC_INLINE char *write_text(char *out, const fc_text *text) {
    /* A copy of a fixed size is much quicker, and the bytes past the text's end are overwritten. */
    if (text->length <= FC_SHORT_TEXT)
        memcpy(out, text->bytes, FC_SHORT_TEXT);
    else
        memcpy(out, text->bytes, text->length);
    return out + text->length;
}

static char *write_suits(char *out, fc_hand hand, const fc_text *texts) {
    if (!hand)
        return write_text(out, &texts[4]);
    for (int place = 0; place < 4; place++)
        out = write_suit(write_text(out, &texts[place]), hand, 3 - place, false);
    return out;
}

static char *write_cards(char *out, const fc_card *codes, size_t count, int step,
                         const fc_field *field) {
    const fc_text *texts = field->texts;
    size_t at = step > 0 ? 0 : count - 1;
    for (size_t left = count; left; left--, at += (size_t)step)
        out = write_text(out, &texts[codes[at] % FC_CODES]);
    return count ? out - field->size : out;
}

static char *write_hand(char *out, fc_hand hand, const fc_field *field) {
    fc_card codes[FC_CODES];
    size_t count = (size_t)fc_hand_to_cards(hand, codes);
    return write_cards(out, codes, count, field->kind == FC_CARDS_UP ? 1 : -1, field);
}

size_t fc_write_rows(const fc_field *fields, int field_count, const fc_rows *rows, size_t start,
                     size_t stop, char *out) {
    const fc_hand *hands = rows->cards;
    const fc_card *codes = rows->cards;
    char *end = out;
    for (size_t row = start; row < stop; row++) {
        size_t first = row * rows->width;
        int64_t board = rows->first_board + (int64_t)row * rows->boards_per_row;
        for (const fc_field *field = fields; field < fields + field_count; field++) {
            char *field_start = end;
            switch ((enum fc_field_kind)field->kind) {
            case FC_TEXT:
                end = write_text(end, &field->texts[0]);
                break;
            case FC_TEXT_BY_BOARD:
                end = write_text(end, &field->texts[(board - 1) % field->size]);
                break;
            case FC_BOARD:
                end = write_number(end, board + field->column, field->size);
                break;
            case FC_NUMBER:
                end = write_number(end, rows->numbers[field->column][row], field->size);
                break;
            case FC_BY_SUIT:
                end = write_suits(end, hands[first + field->column], field->texts);
                break;
            case FC_SPACED_HOLDING:
                end = write_suit(end, hands[first + field->column], field->suit, true);
                while (end < field_start + field->size)
                    *end++ = ' ';
                break;
            case FC_CARDS_UP:
            case FC_CARDS_DOWN:
                end = write_hand(end, hands[first + field->column], field);
                break;
            case FC_PILE:
                end = write_cards(end, codes + first, rows->width, 1, field);
                break;
            }
        }
    }
    return (size_t)(end - out);
}
