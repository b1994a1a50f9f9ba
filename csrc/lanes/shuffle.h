/* Fisher-Yates with one row in each lane. The orders are those of ../shuffle.c.
 *
 * Step k of a shuffle deals the card at position dice[k], and fills the gap with the card from the
 * end of the pile, at position count - 1 - k. Vectors cannot store to a different position for
 * each lane, so no card is moved here. Instead, the card that step k deals is traced back to where
 * it started. Begin at position dice[k], and undo steps k - 1 down to 0: if a step left its gap at
 * our position, then the card came from that step's end of the pile.
 *
 * docs/internals/kernels.md has a worked example. */

/* This many cards are traced at once. They fit in AVX2's 16 registers, and 52 is four groups. */
enum { TRACE_GROUP = 13 };

/* A die that equals no position, so that undoing its step changes nothing. */
enum { NO_POSITION = 0xff };

/* Where the card at `position` was before the step that had this die and this end of the pile. */
FC_INLINE u8v undo_step(u8v position, u8v die, u8v pile_end) {
    return if_equal8(position, die, pile_end, position);
}

/* Sets dealt[k] to the card that step k deals, for the TRACE_GROUP steps from `first` on. */
FC_INLINE void trace_group(const u8v *dice, const u8v *pile_ends, int first,
                           const uint8_t cards[FC_CODES], u8v *dealt) {
    u8v positions[TRACE_GROUP];
    /* A step within the group affects only the group's later cards. */
    FC_UNROLL
    for (int k = TRACE_GROUP - 1; k >= 0; k--) {
        positions[k] = dice[first + k];
        FC_UNROLL
        for (int later = k + 1; later < TRACE_GROUP; later++)
            positions[later] = undo_step(positions[later], dice[first + k], pile_ends[first + k]);
    }
    /* A step before the group affects them all. */
    for (int k = first - 1; k >= 0; k--) {
        FC_UNROLL
        for (int i = 0; i < TRACE_GROUP; i++)
            positions[i] = undo_step(positions[i], dice[k], pile_ends[k]);
    }
    FC_UNROLL
    for (int i = 0; i < TRACE_GROUP; i++)
        dealt[first + i] = lookup64(cards, positions[i]);
}

/* The most cards whose dice are rolled in lanes. */
enum { MAX_SHOE = 512 };

/* One row in plain code. The portable kernel's large frame would not fit on top of those here. */
FC_NOINLINE void redo_row(const fc_rng *rng, uint64_t row, const fc_card *cards, int count, int top,
                          fc_card *out) {
    uint32_t order[MAX_SHOE];
    fc_shuffle_indices(rng, row, order, (uint32_t)count);
    for (int k = 0; k < top; k++)
        out[k] = cards[order[count - 1 - k]];
}

/* Shuffles of at most 64 cards, by tracing. Writes the first `top` cards dealt from each, top card
 * first. */
FC_NOINLINE void shuffle_decks(const fc_rng *rng, uint64_t row, size_t rows, const fc_card *cards,
                               int count, int top, fc_card *out) {
    uint8_t table[FC_CODES] = {0};
    memcpy(table, cards, (size_t)count);

    /* Later steps cost more to trace, so the groups are counted back from `top`, and none of that
     * work is wasted. The earliest group may then start before step 0, in this padding. */
    u8v padded[3][TRACE_GROUP + FC_CODES];
    for (int i = 0; i < TRACE_GROUP; i++)
        padded[0][i] = padded[1][i] = all8(NO_POSITION);
    u8v *dice = padded[0] + TRACE_GROUP;
    u8v *pile_ends = padded[1] + TRACE_GROUP;
    u8v *dealt = padded[2] + TRACE_GROUP;
    for (int k = 0; k < top; k++)
        pile_ends[k] = all8(count - 1 - k);
    for (int k = top; k % TILE != 0; k++)
        dealt[k] = all8(0); /* store_rows reads whole tiles */

    for (size_t done = 0; done < rows; done += LANES8) {
        uint64_t lanes_to_redo = roll_dice8(rng, row + done, NULL, count, top, dice);
        for (int first = top - TRACE_GROUP; first > -TRACE_GROUP; first -= TRACE_GROUP)
            trace_group(dice, pile_ends, first, table, dealt);
        store_rows(dealt, (size_t)top, rows - done, out + done * top);

        for (; lanes_to_redo; lanes_to_redo = fc_without_lowest(lanes_to_redo)) {
            size_t r = done + fc_lowest(lanes_to_redo);
            if (r >= rows)
                break;
            redo_row(rng, row + r, cards, count, top, out + r * top);
        }
    }
}

/* Shuffles of at most MAX_SHOE cards. The cost of tracing grows with the square of the number of
 * cards, so only the dice are rolled in lanes. The cards are then moved one row at a time. */
FC_NOINLINE void shuffle_shoes(const fc_rng *rng, uint64_t row, size_t rows, const fc_card *cards,
                               int count, int top, fc_card *out) {
    u16v dice[MAX_SHOE + EXTRA_DICE];
    fc_card pile[MAX_SHOE];
    for (size_t done = 0; done < rows; done += LANES16) {
        u16v surely_fair = roll_dice16(rng, row + done, NULL, 1, count, top, dice);
        for (size_t lane = 0; lane < LANES16 && done + lane < rows; lane++, out += top) {
            memcpy(pile, cards, (size_t)count);
            for (int k = 0; k < top; k++) {
                size_t die = dice[k][lane];
                out[k] = pile[die];
                pile[die] = pile[count - 1 - k];
            }
            if (!surely_fair[lane])
                redo_row(rng, row + done + lane, cards, count, top, out);
        }
    }
}

void KERNEL(fc_shuffles)(const fc_rng *rng, uint64_t row, size_t rows, const fc_card *cards,
                         int count, int top, fc_card *out) {
    fc_shuffles_kernel *kernel = fc_shuffles_portable;
    if (count <= FC_CODES)
        kernel = shuffle_decks;
    else if (count <= MAX_SHOE)
        kernel = shuffle_shoes;
    kernel(rng, row, rows, cards, count, top, out);
    fc_record_kernel(BACKEND_NAME); /* last, because the portable kernel records itself too */
}
