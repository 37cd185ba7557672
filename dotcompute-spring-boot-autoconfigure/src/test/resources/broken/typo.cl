kernel void typo(global int *values) {
  values[0] = undeclared_name;
}
