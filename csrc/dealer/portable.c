/* The dealer's kernels in plain C. */
#include "dealer.h"

#include "../lanes/portable.h"
#include "kernels.h"
