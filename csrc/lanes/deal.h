/* Deals in lanes, by the method of ../deal.c. A hand is eight columns, one for each of its bytes.
 */

/* Each pass over the cards serves this many hands, to hide the latency of the comparison. */
enum { PASS = 3 };

/* Writes the cards that fall within the first totals[i] places. */
FC_INLINE void within(fc_hand deck, const u8v *dice, const uint8_t totals[PASS], u8v *columns) {
    u8v free_places[PASS];
    for (int i = 0; i < PASS; i++)
        free_places[i] = all8(totals[i]);
    for (int b = 0; b < 8; b++) {
        u8v byte[PASS] = {{0}};
        for (unsigned cards = deck >> 8 * b & 255; cards; cards &= cards - 1, dice++)
            for (int i = 0; i < PASS; i++) {
                byte[i] = add_if_less8(*dice, free_places[i], byte[i], all8(1 << fc_lowest(cards)));
                free_places[i] = add_if_less8(*dice, free_places[i], free_places[i], all8(-1));
            }
        for (int i = 0; i < PASS; i++)
            columns[8 * i + b] = byte[i];
    }
}

void KERNEL(fc_deals)(const fc_rng *rng, uint64_t row, size_t rows, fc_hand deck,
                      const uint8_t *sizes, int hands, fc_hand *out) {
    int count = fc_popcount(deck);
    uint8_t totals[FC_MAX_HANDS + PASS] = {0};
    for (int h = 0, places = 0; h < hands; h++)
        totals[h] = (uint8_t)(places += sizes[h]);
    u8v dice[FC_CODES], columns[8 * (FC_MAX_HANDS + PASS)];
    memset(columns, 0, (size_t)(hands + 1) * 8 * sizeof *columns);
    for (size_t done = 0; done < rows; done += LANES8) {
        uint64_t doubtful = roll8(rng, row + done, count, count, dice);
        int h = 0;
        for (; h < hands && totals[h] < count; h += PASS)
            within(deck, dice, totals + h, columns + 8 * h);
        for (; h < hands; h++)
            for (int b = 0; b < 8; b++)
                columns[8 * h + b] = all8((int)(deck >> 8 * b & 255));
        for (int column = 8 * hands - 1; column >= 8; column--)
            columns[column] ^= columns[column - 8];
        store_rows(columns, 8 * (size_t)hands, rows - done, (uint8_t *)(out + done * hands));
        for (size_t r; doubtful && (r = done + fc_lowest(doubtful)) < rows;
             doubtful &= doubtful - 1)
            fc_deals_portable(rng, row + r, 1, deck, sizes, hands, out + r * hands);
    }
    fc_record_kernel(BACKEND_NAME);
}
