/* The kernel of totals in plain C. */
#include "masks.h"

#include "../lanes/portable.h"
#include "totals.h"
