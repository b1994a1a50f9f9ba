/* What the C tests share. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* Unlike assert, this cannot be compiled out. */
#define CHECK(condition)                                                                           \
    ((condition) ? (void)0                                                                         \
                 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), exit(1)))

/* FNV-1a, over the bytes of all that a test has made. */
#define EMPTY_DIGEST UINT64_C(0xcbf29ce484222325)
static inline void add_to_digest(uint64_t *digest, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        *digest = (*digest ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3;
}
