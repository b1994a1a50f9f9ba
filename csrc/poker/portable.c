/* Poker's kernels in plain C. */
#include "poker.h"

#include "../lanes/portable.h"
#include "kernels.h"
