/* A file of kernels includes this first. They keep their vectors in registers only if small loops
 * are unrolled, which Clang does at -O2 but GCC only at -O3. Builds for debugging are left alone.
 */
#if defined(__GNUC__) && !defined(__clang__) && defined(__OPTIMIZE__) &&                           \
    !defined(__OPTIMIZE_SIZE__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#pragma GCC optimize("O3")
#endif
