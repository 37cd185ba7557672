#ifndef FACTOR
#define FACTOR 3
#include "factor.h"
#endif
