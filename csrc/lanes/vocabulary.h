/* The lane vocabulary: all that a kernel may ask of an instruction set, beyond C's operators.
 * Each instruction set's header includes these declarations and then defines the functions.
 * docs/internals/kernels.md is the introduction.
 *
 * The header also defines:
 *   u8v, u16v, u32v, u64v   vectors of unsigned lanes, with so many bits in each lane
 *   f64v                    a vector of doubles
 *   LANES8 ... LANES64      the number of lanes in each of those types
 *   KERNEL(name)            the name of this backend's copy of a kernel, such as name_avx2
 *   BACKEND_NAME            the backend's name, as a string
 *
 * A number that ends a function's name is the bits in a lane, except in the lookups. */

/* Every backend has these ---------------------------------------------------------------------- */

/* Rotates each lane left by `bits`, which is from 1 to 31. */
FC_INLINE u32v rotate(u32v x, int bits);
/* Reads LANES64 words, one into each 64-bit lane. */
FC_INLINE u64v load_words(const uint32_t *words);
/* The 64-bit product of each lane's low 32 bits and `factor`. */
FC_INLINE u64v multiply_low32(u64v x, uint32_t factor);
/* Copies each lane's top bit to all of its bits. */
FC_INLINE u16v spread_sign16(u16v x);
/* The number of set bits in each lane. */
FC_INLINE u16v popcount16(u16v x);
/* Reads LANES16 hands. Lane i of suits[s] gets the 16 bits of suit s of hands[i]. */
FC_INLINE void load_suits(const fc_hand *hands, u16v suits[4]);
/* Writes LANES16 values: out[i] is lane i of `high` in the top 16 bits, and of `low` below. */
FC_INLINE void store_halves(int32_t *out, u16v high, u16v low);

/* These two work on plain integers. They are here because some instruction sets speed them up. */

/* The number of set bits. */
FC_INLINE int popcount(uint64_t bits);
/* Keeps the nth lowest set bit of `places` if bit n of `bits` is set, as x86's PDEP does. */
FC_INLINE uint64_t deposit(uint64_t bits, uint64_t places);

/* Only vector backends have these, and the type u8v -------------------------------------------- */
#ifdef LANES8

/* In each lane, a == b ? yes : no. */
FC_INLINE u8v if_equal8(u8v a, u8v b, u8v yes, u8v no);
/* In each lane, a < b ? sum + step : sum. Both a and b must be under 128. */
FC_INLINE u8v add_if_less8(u8v a, u8v b, u8v sum, u8v step);
/* In each lane, table[index % 16]. An index of 128 or more gives a meaningless result. */
FC_INLINE u8v lookup16(const uint8_t table[16], u8v index);
/* In each lane, table[index]. An index of 64 or more gives a meaningless result. */
FC_INLINE u8v lookup64(const uint8_t table[64], u8v index);
/* Within each 16 bytes, alternates the first eight of a and b: a0 b0 a1 b1 ... a7 b7. */
FC_INLINE u8v zip_low8(u8v a, u8v b);
/* Within each 16 bytes, alternates the last eight of a and b: a8 b8 ... a15 b15. */
FC_INLINE u8v zip_high8(u8v a, u8v b);
/* An integer with bit i set if lane i is zero. */
FC_INLINE uint64_t zero_bytes(u8v x);

/* A word in each lane, kept as 16-bit halves. That gives twice as many lanes as whole words do. */
typedef struct {
    u16v low, high;
} split_words;

/* Lane i of `even` becomes lane 2 * i, and lane i of `odd` becomes lane 2 * i + 1. */
FC_INLINE split_words split_and_interleave(u32v even, u32v odd);
/* fc_roll in each lane. The product has 48 bits: the top 16 are the die, and the other 32 stay in
 * `word`. */
FC_INLINE u16v roll_die16(split_words *word, u16v sides);
/* The smaller of a and b in each lane. */
FC_INLINE u16v min16(u16v a, u16v b);
/* The even lanes of a and then those of b; or, if `odd` is 1, the odd lanes. */
FC_INLINE u16v unzip16(u16v a, u16v b, int odd);
/* The first half of the lanes, widened to 32 bits; or, if `half` is 1, the second half. */
FC_INLINE u32v widen16(u16v x, int half);

#endif
