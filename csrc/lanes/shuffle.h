/* Fisher-Yates in lanes, with the order that the portable kernel gives. */

/* So many cards are traced at once, in registers. */
enum { GROUP = 13 };

FC_INLINE u8v lookup64(const uint8_t table[64], u8v index) {
    u8v found = lookup16(table, index);
    for (int part = 16; part < 64; part += 16)
        found = if_equal8(index & 48, all8(part), lookup16(table + part, index), found);
    return found;
}

/* Lanes have no indexed stores, so each card is traced back instead. Step i takes what lies at
 * dice[i]; if an earlier step k hit that place too, it had moved there from ends[k]. */
FC_INLINE void trace_group(const u8v *dice, const u8v *ends, int first, const uint8_t cards[64],
                           u8v *columns) {
    u8v place[GROUP];
    FC_UNROLL for (int k = GROUP - 1; k >= 0; k--) {
        place[k] = dice[first + k];
        FC_UNROLL for (int i = k + 1; i < GROUP; i++) place[i] =
            if_equal8(place[i], dice[first + k], ends[first + k], place[i]);
    }
    for (int k = first - 1; k >= 0; k--)
        FC_UNROLL for (int i = 0; i < GROUP; i++) place[i] =
            if_equal8(place[i], dice[k], ends[k], place[i]);
    FC_UNROLL for (int i = 0; i < GROUP; i++) columns[first + i] = lookup64(cards, place[i]);
}

static void shuffle_decks(const fc_rng *rng, uint64_t row, size_t rows, const fc_card *cards,
                          int count, int top, fc_card *out) {
    uint8_t table[FC_CODES] = {0};
    memcpy(table, cards, (size_t)count);
    /* Groups end at `top`, where tracing is dearest; the first begins in padding that hits nothing.
     */
    u8v padded[3][GROUP + FC_CODES];
    memset(padded, 0xff, sizeof padded);
    u8v *dice = padded[0] + GROUP, *ends = padded[1] + GROUP, *columns = padded[2] + GROUP;
    for (int k = 0; k < top; k++)
        ends[k] = all8(count - 1 - k);
    for (size_t done = 0; done < rows; done += LANES8) {
        uint64_t doubtful = roll8(rng, row + done, count, top, dice);
        for (int first = top - GROUP; first > -GROUP; first -= GROUP)
            trace_group(dice, ends, first, table, columns);
        store_rows(columns, (size_t)top, rows - done, out + done * top);
        for (size_t r; doubtful && (r = done + fc_lowest(doubtful)) < rows;
             doubtful &= doubtful - 1)
            fc_shuffles_portable(rng, row + r, 1, cards, count, top, out + r * top);
    }
}

/* Tracing grows with the square of the cards, so a shoe only rolls in lanes, and swaps row by row.
 */
static void shuffle_shoes(const fc_rng *rng, uint64_t row, size_t rows, const fc_card *cards,
                          int count, int top, fc_card *out) {
    u16v dice[FC_TWO_DICE + SLACK];
    fc_card pile[FC_TWO_DICE];
    for (size_t done = 0; done < rows; done += LANES16) {
        u16v sure = roll16(rng, row + done, 1, count, top, dice);
        for (size_t lane = 0; lane < LANES16 && done + lane < rows; lane++, out += top) {
            memcpy(pile, cards, (size_t)count);
            for (int i = 0; i < top; i++) {
                size_t die = dice[i][lane];
                out[i] = pile[die];
                pile[die] = pile[count - 1 - i];
            }
            if (!sure[lane])
                fc_shuffles_portable(rng, row + done + lane, 1, cards, count, top, out);
        }
    }
}

void KERNEL(fc_shuffles)(const fc_rng *rng, uint64_t row, size_t rows, const fc_card *cards,
                         int count, int top, fc_card *out) {
    fc_shuffles_kernel *kernel = count <= FC_CODES      ? shuffle_decks
                                 : count <= FC_TWO_DICE ? shuffle_shoes
                                                        : fc_shuffles_portable;
    kernel(rng, row, rows, cards, count, top, out);
    fc_record_kernel(BACKEND_NAME);
}
