// Helpers for generated code, which gets only those it calls. The @ line before each lists its variants.
// $P is a JVM type letter, $T its type, $U the unsigned type of that width, $I the signed one, $S an address space or a function.
// $A starts the names of the atomic functions of that width.

@ i l
$T dc_$Padd($T a, $T b) { return as_$T(as_$U(a) + as_$U(b)); }

@ i l
$T dc_$Psub($T a, $T b) { return as_$T(as_$U(a) - as_$U(b)); }

@ i l
$T dc_$Pmul($T a, $T b) { return as_$T(as_$U(a) * as_$U(b)); }

@ i
// A zero that NVIDIA's compiler cannot fold. It assumes that abs(INT_MIN) is positive, and computes (-1 >> 3) + 2 as 2.
uint dc_zero(void) {
#ifdef __NV_CL_C_VERSION
  return get_work_dim() >> 2;
#else
  return 0;
#endif
}

@ i l
$T dc_$Pneg($T a) { return as_$T(dc_zero() - as_$U(a)); }

@ i
int dc_ishr(int a, int by) { return a >> (by + as_int(dc_zero())); }

@ i
// NVIDIA's compiler may rewrite (long) (a + 1) as (long) a + 1, in an index too, even if the sum wraps.
long dc_i2l(int a) {
  long wide = a;
#ifdef __NV_CL_C_VERSION
  asm("cvt.s64.s32 %0, %1;" : "=l"(wide) : "r"(a));
#endif
  return wide;
}

@ i l
$T dc_$Pabs($T a) { return a < 0 ? dc_$Pneg(a) : a; }

@ i l
$T dc_$Pshl($T a, int by) { return as_$T(as_$U(a) << by); }

@ i l
$T dc_$Pushr($T a, int by) { return as_$T(as_$U(a) >> by); }

@ i
bool dc_on_cpu(void) {
#if defined(__x86_64__) || defined(__aarch64__)
  return true;
#else
  return false;
#endif
}

@ i l
$T dc_$Pclamp($T index, $T last) { return as_$T(min(as_$U(index), as_$U(last))); }

@ i l
// A CPU traps on x / 0 and on MIN_VALUE / -1.
$T dc_$Pdiv($T a, $T b) { return b == -1 ? dc_$Pneg(a) : a / (b == 0 || b == -1 ? 1 : b); }

@ i l
$T dc_$Prem($T a, $T b) { return a % (b == 0 || b == -1 ? 1 : b); }

@ i l
$T dc_$Pfloor_mod($T a, $T b) {
  $T rest = dc_$Prem(a, b);
  return rest != 0 && (rest ^ b) < 0 ? rest + b : rest;
}

@ i l
// For a positive b, whose reciprocal the host has scaled and rounded up. The sign bit rounds the quotient toward zero.
$T dc_$Pdiv_by($T a, $T b, $T reciprocal) {
  int last = 8 * sizeof(a) - 1, shift = last - (int) clz((b - 1) | 1);
  return dc_$Padd(dc_$Padd(mul_hi(a, reciprocal), a) >> shift, dc_$Pushr(a, last + as_int(dc_zero())));
}

@ i l
$T dc_$Prem_by($T a, $T b, $T reciprocal) { return dc_$Psub(a, dc_$Pmul(dc_$Pdiv_by(a, b, reciprocal), b)); }

@ i l
$T dc_$Pfloor_mod_by($T a, $T b, $T reciprocal) {
  $T rest = dc_$Prem_by(a, b, reciprocal);
  return rest < 0 ? rest + b : rest;
}

@ i
// A length to compare an int with as unsigned, which takes a GPU one instruction where a long takes three.
uint dc_int_limit(long length) { return (uint) min(length, 0x80000000L); }

@ i l
int dc_$Ptrailing_zeros($T a) { return (int) popcount(~as_$U(a) & (as_$U(a) - 1)); }

@ f d
int dc_$P2i($T a) { return isnan(a) ? 0 : convert_int_sat(a); }

@ f d
long dc_$P2l($T a) { return isnan(a) ? 0 : convert_long_sat(a); }

@ f d
$T dc_$Pmin($T a, $T b) {
#ifdef DC_FAST_MATH
  return fmin(a, b);
#else
  return a == b ? as_$T(as_$I(a) | as_$I(b)) : a < b || isnan(a) ? a : b;
#endif
}

@ f d
$T dc_$Pmax($T a, $T b) {
#ifdef DC_FAST_MATH
  return fmax(a, b);
#else
  return a == b ? as_$T(as_$I(a) & as_$I(b)) : a > b || isnan(a) ? a : b;
#endif
}

@ f d ceil floor rint
// PoCL's version is undefined for a NaN or huge number known at compile time. Numbers this large are already integers.
$T dc_$P$S($T a) { return dc_on_cpu() && !(fabs(a) < (sizeof(a) == 4 ? 0x1p23f : 0x1p52f)) ? a : $S(a); }

@ f d exp expm1 sinh cosh tanh
// PoCL's version is undefined for a NaN known at compile time.
$T dc_$P$S($T a) { return dc_on_cpu() && isnan(a) ? a : $S(a); }

@ f d
// In Java, an integer power of an integer is exact if the type can represent it.
$T dc_$Ppow($T a, $T b) {
#ifndef DC_FAST_MATH
  if (b == dc_$Print(b) && a == dc_$Print(a) && fabs(b) < 1024) {
    $T power = 1, square = a;
    bool exact = true;
    for (int n = (int) fabs(b); n != 0 && exact; n >>= 1) {
      $T factor = (n & 1) != 0 ? square : 1, next = n > 1 ? square : 1;
      exact = fma(power, factor, -(power * factor)) == 0 && fma(square, next, -(square * next)) == 0;
      power *= factor;
      square *= next;
    }
    if (exact) return b < 0 ? 1 / power : power;
  }
#endif
  return fabs(a) == 1 && !isfinite(b) ? ($T) NAN : pow(a, b);
}

@ f d
// Java's logarithm of a power of ten is exact.
$T dc_$Plog10($T a) {
  $T result = log10(a);
#ifndef DC_FAST_MATH
  $T whole = dc_$Print(result);
  if (result != whole && fabs(result - whole) < 0x1p-16f && dc_$Ppow(10, whole) == a) return whole;
#endif
  return result;
}

@ f d
// PoCL 7.1's version is undefined for an infinity or NaN known at compile time. Intel's may give a subnormal b in place of 0.
$T dc_$Prem($T a, $T b) {
  $T rest = dc_on_cpu() && (!isfinite(a) || isnan(b) || b == 0) ? ($T) NAN : fmod(a, b);
  return fabs(rest) == fabs(b) ? copysign(($T) 0, a) : rest;
}

@ i
// Explained in SmallFloats, as the next three are.
float dc_from_half(ushort bits) {
#ifdef __NV_CL_C_VERSION
  float value;
  asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(bits));
  return value;
#else
  uint size = bits & 0x7fffU;
  uint normal = size >= 0x7c00 ? size << 13 | 0x7f800000 : (size << 13) + 0x38000000;
  return as_float((bits & 0x8000U) << 16 | (size < 0x400 ? as_uint((int) size * 0x1p-24f) : normal));
#endif
}

@ i
ushort dc_to_half(float value) {
#ifdef __NV_CL_C_VERSION
  ushort bits;
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(value));
  return bits;
#else
  uint size = as_uint(value) & 0x7fffffff;
  uint normal = min((size - 0x38000000 + 0xfff + (size >> 13 & 1)) >> 13, 0x7c00U);
  uint rounded = size > 0x7f800000 ? 0x7e00 : size < 0x38800000 ? as_uint(as_float(size) + 0.5f) : normal;
  return (ushort) ((as_uint(value) >> 16 & 0x8000) | rounded);
#endif
}

@ i
float dc_from_bfloat16(ushort bits) { return as_float((uint) bits << 16); }

@ i
ushort dc_to_bfloat16(float value) {
  uint bits = as_uint(value);
  return (ushort) ((bits & 0x7fffffff) > 0x7f800000 ? bits >> 16 | 0x40 : (bits + 0x7fff + (bits >> 16 & 1)) >> 16);
}

@ f d global local
$T dc_$Patomic_compare_and_exchange_$S(volatile $S $T *at, $T expected, $T value) {
  return as_$T($A_cmpxchg((volatile $S $I *) at, as_$I(expected), as_$I(value)));
}

@ d global local
double dc_datomic_exchange_$S(volatile $S double *at, double value) {
  return as_double(atom_xchg((volatile $S long *) at, as_long(value)));
}

@ f d global local
$T dc_$Pswap_add_$S(volatile $S $T *at, $T value) {
  $I seen = 0, expected;
#ifdef __NV_CL_C_VERSION
  seen = as_$I(*at);
#endif
  do {
    expected = seen;
    seen = $A_cmpxchg((volatile $S $I *) at, expected, as_$I(as_$T(expected) + value));
  } while (seen != expected);
  return as_$T(seen);
}

@ f d
$T dc_$Patomic_add_local(volatile local $T *at, $T value) { return dc_$Pswap_add_local(at, value); }

@ f
// NVIDIA's instruction flushes subnormals, which cannot change a sum with an operand this large. Zero only changes -0.
float dc_fatomic_add_global(volatile global float *at, float value) {
#ifdef __NV_CL_C_VERSION
  if (value == 0) return as_float(atomic_cmpxchg((volatile global int *) at, INT_MIN, as_int(value)));
  if (!(fabs(value) < 0x1p-100f)) {
    float old;
    asm volatile("atom.global.add.f32 %0, [%1], %2;" : "=f"(old) : "l"((ulong) at), "f"(value) : "memory");
    return old;
  }
#endif
  return dc_fswap_add_global(at, value);
}

@ d
double dc_datomic_add_global(volatile global double *at, double value) {
#ifdef __NV_CL_C_VERSION
  double old;
  asm volatile("atom.global.add.f64 %0, [%1], %2;" : "=d"(old) : "l"((ulong) at), "d"(value) : "memory");
  return old;
#else
  return dc_dswap_add_global(at, value);
#endif
}

@ f d global local
$T dc_$Patomic_min_$S(volatile $S $T *at, $T value) {
  $I seen = 0, expected;
  do {
    expected = seen;
    seen = $A_cmpxchg((volatile $S $I *) at, expected, as_$I(dc_$Pmin(as_$T(expected), value)));
  } while (seen != expected && seen != as_$I(dc_$Pmin(as_$T(seen), value)));
  return as_$T(seen);
}

@ f d global local
$T dc_$Patomic_max_$S(volatile $S $T *at, $T value) {
  $I seen = 0, expected;
  do {
    expected = seen;
    seen = $A_cmpxchg((volatile $S $I *) at, expected, as_$I(dc_$Pmax(as_$T(expected), value)));
  } while (seen != expected && seen != as_$I(dc_$Pmax(as_$T(seen), value)));
  return as_$T(seen);
}

@ i
// Records the site, index, length and ids of the first item that faults, and tells whether this is that item.
int dc_fail(global int *status, int site, long index, long length) {
  if (atomic_cmpxchg(status, 0, site) == 0) {
    status[1] = (int) index;
    status[2] = (int) (index >> 32);
    status[3] = (int) length;
    status[4] = (int) (length >> 32);
    for (int d = 0; d < 3; d++) status[5 + d] = (int) get_global_id(d);
    return 1;
  }
  return 0;
}

@ i
// Records a fault with the index that the work item had reached, in place of its id.
int dc_fail_index(int item, global int *status, int site, long index, long length) {
  int first = dc_fail(status, site, index, length);
  if (first) status[5] = item;
  return first;
}

@ i
// As dc_fail, where a work-item runs many items.
int dc_fail_item(global int *status, int site, long index, long length, int x, int y, int z) {
  int first = atomic_cmpxchg(status, 0, site) == 0;
  if (first) {
    vstore4((int4) ((int) index, (int) (index >> 32), (int) length, (int) (length >> 32)), 0, status + 1);
    vstore3((int3) (x, y, z), 0, status + 5);
  }
  return first;
}

@ i
// Whether the work-group may have items past the size that was asked for.
int dc_overhangs(uint d, int size) {
#if defined(DC_NO_OVERHANG)
  return 0;
#elif defined(__NV_CL_C_VERSION)
  return 1;
#else
  return (uint) (get_global_id(d) - get_local_id(d) + get_local_size(d)) > (uint) size;
#endif
}

@ i
int dc_local_index(void) {
  return (int) ((get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0));
}

@ i
long dc_item_index(int size_x, int size_y) {
  return ((long) get_global_id(2) * size_y + (long) get_global_id(1)) * size_x + (long) get_global_id(0);
}

@ i
long dc_group_index(void) {
  return (long) ((get_group_id(2) * get_num_groups(1) + get_group_id(1)) * get_num_groups(0) + get_group_id(0));
}

@ i
int dc_shuffle(int value, int lane, local int *lanes) {
  int result;
#ifdef __NV_CL_C_VERSION
  asm volatile("shfl.sync.idx.b32 %0, %1, %2, 31, -1;" : "=r"(result) : "r"(value), "r"(lane));
#else
  lanes[dc_local_index()] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  result = lanes[(dc_local_index() & ~31) | (lane & 31)];
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
  return result;
}

@ i
int dc_ballot(int vote, local int *lanes) {
  int result = 0;
#ifdef __NV_CL_C_VERSION
  asm volatile("{ .reg .pred p; setp.ne.s32 p, %1, 0; vote.sync.ballot.b32 %0, p, -1; }" : "=r"(result) : "r"(vote));
#else
  lanes[dc_local_index()] = as_int((uint) (vote != 0) << dc_local_index());
  barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
  for (int lane = 0; lane < 32; lane++) result |= lanes[(dc_local_index() & ~31) + lane];
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
  return result;
}

@ i
// Adds the products of the terms in two words to the bits of a sum.
int dc_add_products(int format, int a, int b, int sum) {
  if (format == 2) {
    int4 products = convert_int4(as_char4(a)) * convert_int4(as_char4(b));
    return dc_iadd(sum, products.s0 + products.s1 + products.s2 + products.s3);
  }
  float total = as_float(sum);
  for (int shift = 0; shift < 32; shift += 16) {
    ushort x = (ushort) (a >> shift), y = (ushort) (b >> shift);
    total += format == 0 ? dc_from_half(x) * dc_from_half(y) : dc_from_bfloat16(x) * dc_from_bfloat16(y);
  }
  return as_int(total);
}

@ i
// TensorCore has the formats and the layout.
int4 dc_tile_product(int format, int a0, int a1, int a2, int a3, int b0, int b1, int c0, int c1, int c2, int c3, local int *words) {
#ifdef DC_TENSOR_CORES
  if (format == 2) {
    asm volatile("mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+r"(c0), "+r"(c1), "+r"(c2), "+r"(c3) : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
    return (int4) (c0, c1, c2, c3);
  }
  float f0 = as_float(c0), f1 = as_float(c1), f2 = as_float(c2), f3 = as_float(c3);
  if (format == 0) {
    asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+f"(f0), "+f"(f1), "+f"(f2), "+f"(f3) : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
  } else {
    asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+f"(f0), "+f"(f1), "+f"(f2), "+f"(f3) : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
  }
  return (int4) (as_int(f0), as_int(f1), as_int(f2), as_int(f3));
#else
  int item = dc_local_index();
  vstore4((int4) (a0, a1, a2, a3), 0, words + 6 * item);
  vstore2((int2) (b0, b1), 0, words + 6 * item + 4);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int word = 0; word < 8; word++) {
    int rows = 6 * ((item & ~3) + word % 4) + word / 4 * 2;
    int columns = 6 * ((item & ~31) + (item & 3) * 8 + word % 4) + 4 + word / 4;
    c0 = dc_add_products(format, words[rows], words[columns], c0);
    c1 = dc_add_products(format, words[rows], words[columns + 24], c1);
    c2 = dc_add_products(format, words[rows + 1], words[columns], c2);
    c3 = dc_add_products(format, words[rows + 1], words[columns + 24], c3);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  return (int4) (c0, c1, c2, c3);
#endif
}

@ i
// PoCL 3.1 needs a barrier at the end of a loop that has one, and where the exits of a kernel or a branch join.
void dc_regroup(void) {
#if defined(__x86_64__) || defined(__aarch64__)
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
}

@ i
void dc_lane_barrier(void) {
#ifdef __NV_CL_C_VERSION
  asm volatile("bar.warp.sync -1;" ::: "memory");
#else
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
}

@ i
void dc_prefetch(global const void *at) {
#ifdef __NV_CL_C_VERSION
  asm volatile("prefetch.global.L2 [%0];" : : "l"((ulong) at));
#endif
}
