"""Times PyTorch on resident data, one call and a wait at a time, and prints a line of name and seconds for each.

Arguments: the CUDA device's name or "cpu", the elements to scan and sort, the side of the matrices, and the seconds to
spend on each.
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


def main(name, length, side, seconds):
    device = find_device(name)
    wait = torch.cuda.synchronize if device.type == "cuda" else lambda: None
    torch.backends.cuda.matmul.allow_tf32 = False
    values = torch.rand(length, device=device)
    sums = torch.empty_like(values)
    keys = values * 2 - 1
    a = torch.rand(side, side, device=device) * 2 - 1
    b = torch.rand(side, side, device=device) * 2 - 1
    c = torch.empty_like(a)

    times = {
        "cumsum": median_seconds(lambda: torch.cumsum(values, 0, out=sums), wait, seconds),
        "sort": median_seconds(lambda: torch.sort(keys), wait, seconds),
        "matmul": median_seconds(lambda: torch.matmul(a, b, out=c), wait, seconds),
    }
    ordered, indices = torch.sort(keys)
    right = {
        "cumsum": torch.allclose(sums.double(), values.double().cumsum(0), rtol=1e-3),
        "sort": bool((ordered[:-1] <= ordered[1:]).all()) and torch.equal(keys[indices], ordered),
        # TF32 would be off by about 1e-2.
        "matmul": (c.double() - a.double() @ b.double()).abs().max().item() < 2e-3,
    }
    for work, seconds_per_call in times.items():
        print(work, seconds_per_call if right[work] else "wrong")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), float(sys.argv[4]))
