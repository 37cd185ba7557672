"""Times PyTorch on resident data, one call and a wait at a time, and prints a line of name and seconds for each.

Arguments: the CUDA device's name or "cpu", the seconds to spend on each, a suite, and that suite's sizes. A suite yields
a name, the work, and a check of what the work returns.
"""

import statistics
import sys
import time

try:
    import torch
except ImportError as error:
    sys.exit(f"PyTorch is not measured: {error}")


def find_device(name):
    if name == "cpu":
        return torch.device("cpu")
    for index in range(torch.cuda.device_count()):
        if torch.cuda.get_device_name(index) == name:
            torch.cuda.set_device(index)
            return torch.device("cuda", index)
    sys.exit(f"PyTorch has no device called {name}")


def median_seconds(work, wait, seconds):
    for _ in range(3):
        work()
    wait()
    times = []
    end = time.perf_counter() + seconds
    while len(times) < 3 or time.perf_counter() < end:
        start = time.perf_counter()
        work()
        wait()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def arrays(device, length, few_keys, many_keys):
    values = torch.rand(length, device=device)
    sums = torch.empty_like(values)
    yield (
        "cumsum",
        lambda: torch.cumsum(values, 0, out=sums),
        lambda result: torch.allclose(result.double(), values.double().cumsum(0), rtol=1e-3),
    )
    keys = values * 2 - 1
    yield (
        "sort",
        lambda: torch.sort(keys),
        lambda result: bool((result.values.diff() >= 0).all()) and torch.equal(keys[result.indices], result.values),
    )
    for name, count in (("index_add_few", few_keys), ("index_add_many", many_keys)):
        slots = torch.randint(count, (length,), device=device, dtype=torch.int32)
        table = torch.empty(count, device=device)
        yield (
            name,
            lambda: table.zero_().index_add_(0, slots, values),
            lambda result: torch.allclose(result.double(), torch.bincount(slots, values.double(), count), rtol=1e-3),
        )


def matrices(device, side, vectors, dimensions, many_queries, k):
    def uniform(rows, columns, dtype):
        return (torch.rand(rows, columns, device=device) * 2 - 1).to(dtype)

    # TF32 would be off by about 1e-2. A product in half is itself rounded to half.
    for name, dtype, tolerance in (("matmul", torch.float, 2e-3), ("half_matmul", torch.half, 0.5)):
        a, b = uniform(side, side, dtype), uniform(side, side, dtype)
        c = torch.empty_like(a)
        yield (
            name,
            lambda: torch.matmul(a, b, out=c),
            lambda result: (result.double() - a.double() @ b.double()).abs().max().item() < tolerance,
        )
    rows = uniform(vectors, dimensions, torch.half)
    for count in (1, many_queries):
        queries = uniform(count, dimensions, torch.half)
        yield (
            f"nearest_{count}",
            lambda: torch.topk(queries @ rows.T, k),
            lambda result: torch.allclose(
                result.values[0].float(), torch.topk(rows.float() @ queries[0].float(), k).values, rtol=1e-2
            ),
        )


def main(name, seconds, suite, sizes):
    device = find_device(name)
    wait = torch.cuda.synchronize if device.type == "cuda" else lambda: None
    torch.backends.cuda.matmul.allow_tf32 = False
    for label, work, is_right in {"arrays": arrays, "matrices": matrices}[suite](device, *sizes):
        seconds_per_call = median_seconds(work, wait, seconds)
        print(label, seconds_per_call if is_right(work()) else "wrong")


if __name__ == "__main__":
    main(sys.argv[1], float(sys.argv[2]), sys.argv[3], [int(size) for size in sys.argv[4:]])
