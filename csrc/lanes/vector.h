/* The part of the lane vocabulary that is the same for every vector instruction set.
 * vocabulary.h says what each function means. */

FC_INLINE int popcount(uint64_t bits) { return __builtin_popcountll(bits); }

FC_INLINE u16v spread_sign16(u16v x) {
    typedef int16_t i16v __attribute__((vector_size(LANES8)));
    return (u16v)((i16v)x >> 15);
}

FC_INLINE u16v popcount16(u16v x) {
    static const uint8_t bits_in_nibble[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    u8v in_low_nibbles = lookup16(bits_in_nibble, (u8v)(x & 0x0f0f));
    u8v in_high_nibbles = lookup16(bits_in_nibble, (u8v)((x >> 4) & 0x0f0f));
    u16v in_bytes = (u16v)(in_low_nibbles + in_high_nibbles);
    return (in_bytes + (in_bytes << 8)) >> 8;
}

FC_INLINE void load_suits(const fc_hand *hands, u16v suits[4]) {
    u16v fields[4];
    for (int i = 0; i < 4; i++)
        memcpy(fields + i, hands + i * LANES16 / 4, sizeof *fields);
    /* The lanes now run through suits 0, 1, 2, 3 of each hand in turn. One unzip parts suits 0 and
     * 2 from suits 1 and 3, and a second parts each of those pairs. */
    for (int odd = 0; odd < 2; odd++) {
        u16v first = unzip16(fields[0], fields[1], odd),
             second = unzip16(fields[2], fields[3], odd);
        suits[odd] = unzip16(first, second, 0);
        suits[odd + 2] = unzip16(first, second, 1);
    }
}

FC_INLINE void store_halves(int32_t *out, u16v high, u16v low) {
    for (int half = 0; half < 2; half++) {
        u32v values = widen16(high, half) << 16 | widen16(low, half);
        memcpy(out + half * LANES32, &values, sizeof values);
    }
}
