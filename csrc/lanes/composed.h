/* Three functions of the vocabulary, composed from simpler ones. An instruction set that has no
 * better way includes this, and defines the two functions that are declared here. */

/* The top 16 bits of each lane's 32-bit product. */
FC_INLINE u16v multiply_high16(u16v a, u16v b);
/* Adds 1 to `to` in each lane where the addition of `addend` that gave `sum` overflowed. */
FC_INLINE u16v add_carry16(u16v to, u16v sum, u16v addend);

/* Put together from the table's four quarters. */
FC_INLINE u8v lookup64(const uint8_t table[64], u8v index) {
    u8v quarter_of_index = index & 0x30;
    u8v found = lookup16(table, index);
    for (int quarter = 16; quarter < 64; quarter += 16)
        found = if_equal8(quarter_of_index, (u8v){0} + (uint8_t)quarter,
                          lookup16(table + quarter, index), found);
    return found;
}

FC_INLINE split_words split_and_interleave(u32v even, u32v odd) {
    return (split_words){.low = (u16v)((even & 0xffff) | (odd << 16)),
                         .high = (u16v)((even >> 16) | (odd & 0xffff0000))};
}

/* By long multiplication. */
FC_INLINE u16v roll_die16(split_words *word, u16v sides) {
    u16v carried = multiply_high16(word->low, sides);
    u16v die = multiply_high16(word->high, sides);
    word->low *= sides;
    word->high = word->high * sides + carried;
    return add_carry16(die, word->high, carried);
}
