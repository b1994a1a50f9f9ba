# fastcards for Cython. fastcards_api.h says what each function does.

from libc.stdint cimport int64_t, uint8_t, uint64_t

cdef extern from "fastcards_api.h":
    enum:
        FASTCARDS_API_VERSION
        FASTCARDS_REFUSED

    ctypedef struct fastcards_rng:
        pass

    ctypedef struct fastcards_api:
        int version
        fastcards_rng *(*rng_of)(object rng) except NULL
        int (*shuffle)(uint8_t *codes, size_t count, fastcards_rng *rng) noexcept nogil
        int64_t (*below)(uint64_t n, fastcards_rng *rng) noexcept nogil
        int (*choice)(uint64_t mask, fastcards_rng *rng) noexcept nogil
        int (*count)(uint64_t mask) noexcept nogil
        int (*evaluate)(uint64_t mask) noexcept nogil
        int (*deal)(
            uint64_t deck, const uint8_t *sizes, size_t hands, uint64_t *out, fastcards_rng *rng
        ) noexcept nogil

    const fastcards_api *fastcards_import() except NULL
