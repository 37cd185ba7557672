#include "lib/scale.h"

kernel void broken(global float* x) { x[0] = missing; }
