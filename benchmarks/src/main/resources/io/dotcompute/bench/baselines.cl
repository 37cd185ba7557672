// The hand-written side of each kernel row: no checks, and Java's float mode.
#pragma OPENCL FP_CONTRACT OFF

kernel void saxpy(float a, global const float *restrict x, global float *restrict y) {
    size_t i = get_global_id(0);
    y[i] = a * x[i] + y[i];
}

kernel void matmul(int n, global const float *restrict a, global const float *restrict b, global float *restrict c) {
    int column = get_global_id(0), row = get_global_id(1);
    float sum = 0;
    for (int k = 0; k < n; k++) {
        sum += a[row * n + k] * b[k * n + column];
    }
    c[row * n + column] = sum;
}

#define TILE 16

kernel __attribute__((reqd_work_group_size(TILE, TILE, 1)))
void tiled_matmul(int n, global const float *restrict a, global const float *restrict b, global float *restrict c) {
    // The alignment lets a GPU read four elements of a row at once.
    local float tile_a[TILE][TILE] __attribute__((aligned(16)));
    local float tile_b[TILE][TILE] __attribute__((aligned(16)));
    int x = get_local_id(0), y = get_local_id(1);
    int column = get_global_id(0), row = get_global_id(1);
    float sum = 0;
    for (int start = 0; start < n; start += TILE) {
        tile_a[y][x] = a[row * n + start + x];
        tile_b[y][x] = b[(start + y) * n + column];
        barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
        for (int k = 0; k < TILE; k++) {
            sum += tile_a[y][k] * tile_b[k][x];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    c[row * n + column] = sum;
}

kernel void stencil(int width, int height, global const float *restrict in, global float *restrict out) {
    int x = get_global_id(0), y = get_global_id(1);
    int at = y * width + x;
    if (x == 0 || y == 0 || x == width - 1 || y == height - 1) {
        out[at] = in[at];
    } else {
        out[at] = 0.2f * (in[at] + in[at - 1] + in[at + 1] + in[at - width] + in[at + width]);
    }
}

kernel void n_body(int n, float softening, global const float *restrict x, global const float *restrict y,
                   global const float *restrict z, global const float *restrict mass, global float *restrict pull) {
    int i = get_global_id(0);
    float own_x = x[i], own_y = y[i], own_z = z[i];
    float ax = 0, ay = 0, az = 0;
    for (int j = 0; j < n; j++) {
        float dx = x[j] - own_x, dy = y[j] - own_y, dz = z[j] - own_z;
        float square = dx * dx + dy * dy + dz * dz + softening;
        float strength = mass[j] / (square * sqrt(square));
        ax += dx * strength;
        ay += dy * strength;
        az += dz * strength;
    }
    pull[3 * i] = ax;
    pull[3 * i + 1] = ay;
    pull[3 * i + 2] = az;
}

inline float normal_cdf(float d) {
    float k = 1 / (1 + 0.2316419f * fabs(d));
    float series = k * (0.31938154f + k * (-0.35656378f + k * (1.7814779f + k * (-1.821256f + k * 1.3302745f))));
    float tail = 0.3989423f * exp(-0.5f * d * d) * series;
    return d > 0 ? 1 - tail : tail;
}

kernel void black_scholes(float rate, float volatility, global const float *restrict spot,
                          global const float *restrict strike, global const float *restrict years,
                          global float *restrict price) {
    size_t i = get_global_id(0);
    float spread = volatility * sqrt(years[i]);
    float d = (log(spot[i] / strike[i]) + (rate + 0.5f * volatility * volatility) * years[i]) / spread;
    price[i] = spot[i] * normal_cdf(d) - strike[i] * exp(-rate * years[i]) * normal_cdf(d - spread);
}

kernel void mandelbrot(int width, float step, int limit, global int *restrict steps) {
    int x = get_global_id(0), y = get_global_id(1);
    float c_re = x * step - 2, c_im = y * step - 1.5f;
    float re = 0, im = 0;
    int count = 0;
    while (count < limit && re * re + im * im <= 4) {
        float next = re * re - im * im + c_re;
        im = 2 * re * im + c_im;
        re = next;
        count++;
    }
    steps[y * width + x] = count;
}

kernel void spmv(global const int *restrict starts, global const int *restrict columns,
                 global const float *restrict values, global const float *restrict x, global float *restrict y) {
    int row = get_global_id(0);
    int end = starts[row + 1];
    float sum = 0;
    for (int k = starts[row]; k < end; k++) {
        sum += values[k] * x[columns[k]];
    }
    y[row] = sum;
}

#define BINS 256

kernel __attribute__((reqd_work_group_size(BINS, 1, 1)))
void histogram(int n, global const int *restrict values, global int *restrict counts) {
    local int group_counts[BINS];
    int bin = get_local_id(0);
    int stride = get_global_size(0);
    group_counts[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = get_global_id(0); i < n; i += stride) {
        atomic_inc(&group_counts[values[i]]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&counts[bin], group_counts[bin]);
}

kernel void fir(int length, int tap_count, global const float *restrict taps, global const float *restrict in,
                global float *restrict out) {
    int time = get_global_id(0);
    size_t at = get_global_id(1) * length + time;
    global const float *latest = in + at;
    int count = min(tap_count, time + 1);
    float sum = 0;
    for (int k = 0; k < count; k++) {
        sum += taps[k] * latest[-k];
    }
    out[at] = sum;
}

kernel void forest(int trees, int width, global const int *restrict children, global const int *restrict features,
                   global const float *restrict values, global const float *restrict x, global float *restrict scores) {
    int row = get_global_id(0);
    global const float *own = x + row * width;
    float score = 0;
    for (int tree = 0; tree < trees; tree++) {
        int node = tree;
        for (int child = children[node]; child != 0; child = children[node]) {
            node = child + (own[features[node]] > values[node]);
        }
        score += values[node];
    }
    scores[row] = score;
}

#define WINDOW 9

kernel void median(int side, global const float *restrict in, global float *restrict out) {
    int x = get_global_id(0), y = get_global_id(1);
    float sorted[WINDOW];
#pragma unroll
    for (int k = 0; k < WINDOW; k++) {
        float value = in[clamp(y + k / 3 - 1, 0, side - 1) * side + clamp(x + k % 3 - 1, 0, side - 1)];
        int at = k;
        for (; at > 0 && sorted[at - 1] > value; at--) {
            sorted[at] = sorted[at - 1];
        }
        sorted[at] = value;
    }
    out[y * side + x] = sorted[WINDOW / 2];
}

// Unsigned division is the quicker.
kernel void permute(uint channels, uint width, uint height, global const float *restrict in,
                    global float *restrict out) {
    uint i = get_global_id(0);
    uint pixel = i / channels, line = pixel / width;
    uint plane = line / height * channels + i % channels;
    out[i] = in[(plane * height + height - 1 - line % height) * width + pixel % width];
}

#define MISS 1e30f
#define NEAREST 1e-3f

// A sphere has a centre and a radius, and a plane a normal and an offset.
typedef struct {
    int is_sphere;
    float x, y, z, size, red, green, blue, mirror;
} shape;

// The built-in dot and normalize may round differently from Java.
static float dot3(float3 a, float3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static float3 unit(float3 a) {
    return a * (1 / sqrt(dot3(a, a)));
}

static float distance_to(constant shape *s, float3 origin, float3 direction) {
    float3 vector = (float3) (s->x, s->y, s->z);
    if (s->is_sphere) {
        float3 to_centre = vector - origin;
        float along = dot3(to_centre, direction);
        float square = along * along - dot3(to_centre, to_centre) + s->size * s->size;
        return square > 0 ? along - sqrt(square) : MISS;
    }
    float approach = dot3(vector, direction);
    return approach < 0 ? (s->size - dot3(vector, origin)) / approach : MISS;
}

static bool in_shadow(constant shape *shapes, int count, float3 point, float3 light) {
    for (int k = 0; k < count; k++) {
        float t = distance_to(shapes + k, point, light);
        if (t > NEAREST && t < MISS) {
            return true;
        }
    }
    return false;
}

kernel void ray_tracer(int width, float step, float light_x, float light_y, float light_z, int count,
                       constant shape *restrict shapes, global int *restrict pixels) {
    int x = get_global_id(0), y = get_global_id(1);
    float3 light = (float3) (light_x, light_y, light_z);
    float3 origin = 0, colour = 0;
    float3 direction = unit((float3) (x * step - 0.75f, 0.75f - y * step, 1));
    float weight = 1;
    for (int bounce = 0; bounce < 4; bounce++) {
        int hit = -1;
        float nearest = MISS;
        for (int k = 0; k < count; k++) {
            float t = distance_to(shapes + k, origin, direction);
            if (t > NEAREST && t < nearest) {
                nearest = t;
                hit = k;
            }
        }
        if (hit < 0) {
            break;
        }
        constant shape *s = shapes + hit;
        origin += direction * nearest;
        float3 vector = (float3) (s->x, s->y, s->z);
        float3 normal = s->is_sphere ? unit(origin - vector) : vector;
        float facing = dot3(normal, light);
        float brightness = facing > 0 && !in_shadow(shapes, count, origin, light) ? 0.1f + 0.9f * facing : 0.1f;
        colour += (float3) (s->red, s->green, s->blue) * (weight * (1 - s->mirror) * brightness);
        weight *= s->mirror;
        direction += normal * (-2 * dot3(normal, direction));
    }
    int3 level = convert_int3(255 * colour);
    pixels[y * width + x] = level.x << 16 | level.y << 8 | level.z;
}
