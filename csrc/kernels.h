/* What the bulk kernels of each backend offer, and the choice between them. */
#ifndef FC_KERNELS_H
#define FC_KERNELS_H

#include "fastcards.h"

#if defined(__GNUC__) && defined(__x86_64__) && !defined(_MSC_VER)
#define FC_X86 1
#define FC_DISPATCH(backend, name)                                                                 \
    ((backend) == FC_AVX512 ? name##_avx512 : (backend) == FC_AVX2 ? name##_avx2 : name##_portable)
#else
#define FC_X86 0
#define FC_DISPATCH(backend, name) ((void)(backend), name##_portable)
#endif

#define FC_KERNELS(name) name##_portable, name##_avx2, name##_avx512

/* Kernels trust their arguments. */
typedef void fc_shuffles_kernel(const fc_rng *rng, uint64_t row, size_t rows, const fc_card *cards,
                                int count, int top, fc_card *out);
typedef void fc_deals_kernel(const fc_rng *rng, uint64_t row, size_t rows, fc_hand deck,
                             const uint8_t *sizes, int hands, fc_hand *out);

fc_shuffles_kernel FC_KERNELS(fc_shuffles);
fc_deals_kernel FC_KERNELS(fc_deals);

#endif
