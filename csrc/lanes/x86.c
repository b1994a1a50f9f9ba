/* Asks an x86-64 processor what it can do. The compilers' own tests need a library that Clang does
 * not link on Windows. The leaves and bits are those of Intel's and AMD's manuals. */
#include "../backends.h"

#ifdef FC_X86
#include <cpuid.h>

unsigned fc_x86_known_features;

/* The registers that the operating system must save, as bits of XCR0 */
enum { SAVES_AVX = 0x06, SAVES_AVX512 = 0xe6 };

/* Zen 3 is the first of AMD's families in which PDEP takes 3 cycles, and not up to 290. */
enum { ZEN_3_FAMILY = 0x19, HYGON_SIGNATURE = 0x6f677948 };

typedef struct {
    unsigned eax, ebx, ecx, edx;
} cpuid_leaf;

static cpuid_leaf read_leaf(unsigned number) {
    cpuid_leaf leaf = {0, 0, 0, 0};
    __get_cpuid_count(number, 0, &leaf.eax, &leaf.ebx, &leaf.ecx, &leaf.edx);
    return leaf;
}

static bool has_all(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

static unsigned saved_registers(void) {
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}

unsigned fc_x86_ask_processor(void) {
    cpuid_leaf vendor = read_leaf(0), basic = read_leaf(1), extended = read_leaf(7);
    unsigned saved = has_all(basic.ecx, bit_OSXSAVE) ? saved_registers() : 0;
    unsigned features = FC_X86_KNOWN;
    if (has_all(saved, SAVES_AVX) && has_all(basic.ecx, bit_AVX | bit_POPCNT) &&
        has_all(extended.ebx, bit_AVX2 | bit_BMI | bit_BMI2)) {
        features |= FC_X86_AVX2;
        /* Compilers emit VL instructions for these kernels even when they are not asked to. */
        if (has_all(saved, SAVES_AVX512) &&
            has_all(extended.ebx, bit_AVX512F | bit_AVX512BW | bit_AVX512VL))
            features |= FC_X86_AVX512;
    }
    unsigned family = (basic.eax >> 8 & 0xf) + (basic.eax >> 20 & 0xff);
    bool is_amd_design = vendor.ebx == signature_AMD_ebx || vendor.ebx == HYGON_SIGNATURE;
    if (!is_amd_design || family >= ZEN_3_FAMILY)
        features |= FC_X86_QUICK_PDEP;
    __atomic_store_n(&fc_x86_known_features, features, __ATOMIC_RELAXED);
    return features;
}
#endif
