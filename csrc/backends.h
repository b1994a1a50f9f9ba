/* The backends of this build. A backend is one instruction set's copy of every kernel, and its
 * number (an fc_backend) is its place in the list, slowest first.
 * docs/internals/kernels.md says how to add one. */
#ifndef FC_BACKENDS_H
#define FC_BACKENDS_H

#include "chacha.h"

/* A family of processors defines FC_EACH_VECTOR_BACKEND and FC_NARROWEST_KERNEL if this build is
 * for it. */
#include "lanes/arm.h"
#include "lanes/x86.h"
#ifndef FC_EACH_VECTOR_BACKEND
#define FC_EACH_VECTOR_BACKEND(apply, argument)
#endif

/* Expands to apply(backend, argument) for each backend, in order. */
#define FC_EACH_BACKEND(apply, argument)                                                           \
    apply(portable, argument) FC_EACH_VECTOR_BACKEND(apply, argument)

/* Declares name_portable, and so on for each backend, with the function type name_kernel.
 * The typedef is there only to take the caller's semicolon. */
#define FC_DECLARE_KERNELS(name)                                                                   \
    FC_EACH_BACKEND(FC_DECLARE_KERNEL, name) typedef int name##_declared
#define FC_DECLARE_KERNEL(backend, name) name##_kernel name##_##backend;

/* The initializer of an array of those kernels, which a backend's number indexes. */
#define FC_KERNEL_TABLE(name) {FC_EACH_BACKEND(FC_KERNEL_ENTRY, name)}
#define FC_KERNEL_ENTRY(backend, name) name##_##backend,

/* The same for a kernel of single calls, for which every vector backend uses the narrowest. A few
 * 512-bit instructions lower the clock of some processors, and so slow the whole game loop. */
#define FC_NARROW_KERNEL_TABLE(name)                                                               \
    {name##_portable, FC_EACH_VECTOR_BACKEND(FC_NARROW_KERNEL_ENTRY, name)}
#define FC_NARROW_KERNEL_ENTRY(backend, name) FC_NARROWEST_KERNEL(name),

/* The backend's name, or NULL if this build has none of that number. */
const char *fc_backend_name(fc_backend backend);
/* Whether this build has the backend, and this processor can run it. */
bool fc_backend_supported(fc_backend backend);
/* The generator's backend, or the portable one if that cannot run here. */
fc_backend fc_backend_of(const fc_rng *rng);

/* The narrowest vectors are next after the portable backend, and run wherever wider ones do. */
#define FC_NARROWEST_VECTORS ((fc_backend)(FC_PORTABLE + 1))

/* Vectors of more than 32 bytes would need too much stack to deal more hands than this. */
enum { FC_MAX_HANDS_IN_WIDE_VECTORS = 32 };

/* FC_OK if the deck can give hands of these sizes. */
int fc_check_deal(fc_hand deck, const uint8_t *sizes, int hands);

/* Each kernel calls this with its own backend's name. The Python extension records it, so that a
 * test can see which kernel really ran. The core alone records nothing. */
#ifdef FC_RECORD_KERNELS
void fc_record_kernel(const char *backend_name);
#else
#define fc_record_kernel(backend_name) ((void)0)
#endif

/* The core's kernels. Kernels trust their arguments. */
typedef void fc_shuffles_kernel(const fc_rng *rng, uint64_t row, size_t rows, const fc_card *cards,
                                int count, int top, fc_card *out);
typedef void fc_deals_kernel(const fc_rng *rng, uint64_t row, size_t rows, fc_hand deck,
                             const uint8_t *sizes, int hands, fc_hand *out);
/* Deals `series` series of `length` consecutive rows. Series i starts at row firsts[i]. */
typedef void fc_deal_series_kernel(const fc_rng *rng, const uint64_t *firsts, size_t series,
                                   size_t length, fc_hand deck, const uint8_t *sizes, int hands,
                                   fc_hand *out);
/* Makes a batch whose first block is the one that fc_rng_block gives for these arguments. */
typedef void fc_blocks_kernel(const fc_rng *rng, uint32_t block, uint32_t channel, uint64_t row,
                              enum fc_direction direction, fc_batch *out);
/* Rolls a batch along one row, whose first die has `sides` sides. Each word that has one die or two
 * becomes those dice, in 16 bits each, low half first. Returns false if a word might be biased. */
typedef bool fc_dice_kernel(const fc_batch *words, uint32_t sides, fc_batch *out);
/* Rearranges a pile of FC_MIN_REORDERED to FC_CODES cards. order[k] is the present position of the
 * card that is to lie k from the top. Entries from `count` on may be read, but have no effect. */
typedef void fc_reorder_kernel(fc_card *cards, int count, const fc_card order[FC_CODES]);
enum { FC_MIN_REORDERED = 16 };

/* Past this many cards, fc_shuffles goes a slower way, to save stack. */
enum { FC_MAX_CARDS_ON_STACK = FC_MAX_CARDS / 2 };
/* The portable shuffles kernel, for a caller that has scratch space for `count` cards in `pile`. */
void fc_shuffles_on_pile(const fc_rng *rng, uint64_t row, size_t rows, const fc_card *cards,
                         int count, int top, fc_card *restrict pile, fc_card *out);

/* The same for the numbers below `size`, which is at most 65,536. `pile` has room for them all. */
void fc_permutations(const fc_rng *rng, uint64_t first, size_t rows, uint32_t size, uint32_t top,
                     uint32_t *restrict pile, uint16_t *out);

/* Runs the blocks kernel of the generator's backend. */
fc_blocks_kernel fc_make_batch;
/* Runs its dice kernel, which only vectors have. Returns false if plain code must roll the dice. */
bool fc_roll_batch(const fc_rng *rng, const fc_batch *words, uint32_t sides, fc_batch *out);

FC_DECLARE_KERNELS(fc_reorder);
FC_DECLARE_KERNELS(fc_blocks);
FC_DECLARE_KERNELS(fc_dice);
FC_DECLARE_KERNELS(fc_shuffles);
FC_DECLARE_KERNELS(fc_deals);
FC_DECLARE_KERNELS(fc_deal_series);

#endif
