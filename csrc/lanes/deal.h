/* Deals with one row in each lane, by the method of free places that ../deal.c explains.
 *
 * The lanes are bytes, so a 64-bit mask is kept as eight vectors, one for each of its bytes.
 * docs/internals/kernels.md has a worked example. */

/* One pass over the cards serves this many boundaries. Each card's comparison must wait for the
 * last card's, and the other boundaries give the processor work to do meanwhile. */
enum { BOUNDARIES_PER_PASS = 3 };

/* For each of BOUNDARIES_PER_PASS boundaries, writes the mask of the cards that land before it. */
FC_INLINE void cards_before(fc_hand deck, const u8v *dice, const uint8_t *boundaries,
                            u8v *mask_bytes) {
    u8v free_places[BOUNDARIES_PER_PASS]; /* how many are left before each boundary */
    for (int i = 0; i < BOUNDARIES_PER_PASS; i++)
        free_places[i] = all8(boundaries[i]);
    for (int byte = 0; byte < FC_MASK_BYTES; byte++) {
        u8v landed[BOUNDARIES_PER_PASS] = {{0}};
        for (unsigned cards = fc_byte_of(deck, byte); cards; cards &= cards - 1, dice++) {
            u8v card_bit = all8(1 << fc_lowest(cards));
            u8v die = *dice;
            for (int i = 0; i < BOUNDARIES_PER_PASS; i++) {
                landed[i] = add_if_less8(die, free_places[i], landed[i], card_bit);
                free_places[i] = add_if_less8(die, free_places[i], free_places[i], all8(-1));
            }
        }
        for (int i = 0; i < BOUNDARIES_PER_PASS; i++)
            mask_bytes[FC_MASK_BYTES * i + byte] = landed[i];
    }
}

/* Deals `rows` rows: those from `row` on or, unless `listed` is NULL, those that it lists. A list
 * must be readable up to the next multiple of LANES8. */
static void deal_rows(const fc_rng *rng, uint64_t row, const uint64_t *listed, size_t rows,
                      fc_hand deck, const uint8_t *sizes, int hands, fc_hand *out) {
    /* The last pass may run past the last hand, so the arrays have room for that. */
    enum { MAX_HANDS = LANES8 > 32 ? FC_MAX_HANDS_IN_WIDE_VECTORS : FC_MAX_HANDS };
    enum { MAX_BOUNDARIES = MAX_HANDS + BOUNDARIES_PER_PASS };
    int count = fc_popcount(deck);
    uint8_t boundaries[MAX_BOUNDARIES] = {0};
    for (int hand = 0, places = 0; hand < hands; hand++) {
        places += sizes[hand];
        boundaries[hand] = (uint8_t)places;
    }
    u8v dice[FC_CODES];
    u8v mask_bytes[FC_MASK_BYTES * MAX_BOUNDARIES];
    /* store_rows reads the vectors of two hands at a time, so it may read one hand too many. */
    memset(mask_bytes, 0, (size_t)(hands + 1) * FC_MASK_BYTES * sizeof *mask_bytes);

    for (size_t done = 0; done < rows; done += LANES8) {
        const uint64_t *in_lanes = listed ? listed + done : NULL;
        uint64_t lanes_to_redo = roll_dice8(rng, row + done, in_lanes, count, count, dice);

        int hand = 0;
        for (; hand < hands && boundaries[hand] < count; hand += BOUNDARIES_PER_PASS)
            cards_before(deck, dice, boundaries + hand, mask_bytes + FC_MASK_BYTES * hand);
        /* The whole deck lands before a boundary that comes after the last place. */
        for (; hand < hands; hand++)
            for (int byte = 0; byte < FC_MASK_BYTES; byte++)
                mask_bytes[FC_MASK_BYTES * hand + byte] = all8((int)fc_byte_of(deck, byte));

        /* A hand is the cards before its boundary, less those before the previous boundary. */
        for (int i = FC_MASK_BYTES * hands - 1; i >= FC_MASK_BYTES; i--)
            mask_bytes[i] ^= mask_bytes[i - FC_MASK_BYTES];
        /* The bytes go out lowest first, which assumes a little-endian processor. */
        store_rows(mask_bytes, FC_MASK_BYTES * (size_t)hands, rows - done,
                   (uint8_t *)(out + done * hands));

        for (; lanes_to_redo; lanes_to_redo = fc_without_lowest(lanes_to_redo)) {
            size_t r = done + fc_lowest(lanes_to_redo);
            if (r >= rows)
                break;
            uint64_t redone = listed ? listed[r] : row + r;
            fc_deals_portable(rng, redone, 1, deck, sizes, hands, out + r * hands);
        }
    }
    fc_record_kernel(BACKEND_NAME); /* last, because the portable kernel records itself too */
}

void KERNEL(fc_deals)(const fc_rng *rng, uint64_t row, size_t rows, fc_hand deck,
                      const uint8_t *sizes, int hands, fc_hand *out) {
    deal_rows(rng, row, NULL, rows, deck, sizes, hands, out);
}

/* The rows of all the series are listed end to end, so that even short series fill every lane. */
void KERNEL(fc_deal_series)(const fc_rng *rng, const uint64_t *firsts, size_t series, size_t length,
                            fc_hand deck, const uint8_t *sizes, int hands, fc_hand *out) {
    enum { MAX_LISTED = 8 * LANES8 };
    uint64_t listed[MAX_LISTED] = {0};
    size_t count = 0;
    for (size_t s = 0; s < series; s++) {
        for (size_t place = 0; place < length; place++) {
            listed[count++] = firsts[s] + place;
            if (count == MAX_LISTED) {
                deal_rows(rng, 0, listed, count, deck, sizes, hands, out);
                out += count * (size_t)hands;
                count = 0;
            }
        }
    }
    deal_rows(rng, 0, listed, count, deck, sizes, hands, out);
}
