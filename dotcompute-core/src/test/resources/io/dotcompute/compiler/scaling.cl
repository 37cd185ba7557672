#include "lib/scale.h"
#include "lib/scale.h" // twice
/*
#include "lib/scale.h"
*/
kernel void scaled(global float* x) {
    x[get_global_id(0)] = scale(x[get_global_id(0)]) + OFFSET;
}
