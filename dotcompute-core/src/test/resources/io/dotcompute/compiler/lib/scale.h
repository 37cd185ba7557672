#pragma once
#include "../factor.h"
/* Multiplies by the factor. */
float scale(float x) { return FACTOR * x; }
