/* The kernels of random play in plain C. */
#include "tricks.h"

#include "../lanes/portable.h"
#include "random_play.h"
