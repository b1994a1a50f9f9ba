/* The lane vocabulary in plain C, where a vector has a single lane. The games' kernels use it. */
#include "../dice.h"

#include <string.h>

#define KERNEL(name) name##_portable
#define BACKEND_NAME "portable"

typedef uint16_t u16v;
typedef uint32_t u32v;
typedef uint64_t u64v;
typedef double f64v;
enum { LANES16 = 1, LANES32 = 1, LANES64 = 1 };

#include "vocabulary.h"

FC_INLINE u32v rotate(u32v x, int bits) { return fc_rotate(x, bits); }
FC_INLINE u64v load_words(const uint32_t *words) { return *words; }
FC_INLINE u64v multiply_low32(u64v x, uint32_t factor) { return (x & UINT32_MAX) * factor; }
FC_INLINE int popcount(uint64_t bits) { return fc_popcount(bits); }

FC_INLINE uint64_t deposit(uint64_t bits, uint64_t places) { return fc_deposit(bits, places); }

FC_INLINE u16v spread_sign16(u16v x) { return (u16v)(0 - (x >> 15)); }

/* The method of fc_popcount. */
FC_INLINE u16v popcount16(u16v x) {
    x -= x >> 1 & 0x5555;
    x = (x & 0x3333) + (x >> 2 & 0x3333);
    x = (x + (x >> 4)) & 0x0f0f;
    return (x + (x >> 8)) & 31;
}

FC_INLINE void load_suits(const fc_hand *hands, u16v suits[4]) {
    for (int suit = 0; suit < 4; suit++)
        suits[suit] = (u16v)(*hands >> 16 * suit);
}

FC_INLINE void store_halves(int32_t *out, u16v high, u16v low) {
    *out = (int32_t)((uint32_t)high << 16 | low);
}
