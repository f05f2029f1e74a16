/* This header only forwards, for tests/tools/awkward.c. Delete it once that file includes helpers.h. */
#include "programs/helpers.h"
#define look checkpoint
