kernel void answer(global int *values) {
  values[0] = TENS * 10 + UNITS;
}
