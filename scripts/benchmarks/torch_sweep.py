"""What a PyTorch user would write: every binary32 input against float64, for the maximum only.

`torch_sweep.py eager|compiled NAME...` prints each name, its warm seconds and the maximum.
"""

import sys
import time
from collections.abc import Callable

import torch

PART = 1 << 28
Function = Callable[[torch.Tensor], torch.Tensor]


def worst_in_part(function: Function, first: torch.Tensor) -> torch.Tensor:
    codes = first + torch.arange(PART, dtype=torch.int32, device="cuda")
    x = codes.view(torch.float32)
    got = function(x)
    exact = function(x.double())
    field = (exact.view(torch.int64) >> 52 & 0x7FF).clamp(897, 1150)
    per_ulp = ((2069 - field) << 52).view(torch.float64)
    finite = got.isfinite() & exact.float().isfinite()
    return torch.where(finite, (got.double() - exact).abs() * per_ulp, 0).max()


def main() -> None:
    firsts = torch.arange(-(1 << 31), 1 << 31, PART, device="cuda").to(torch.int32).unbind()
    for name in sys.argv[2:]:
        torch.compiler.reset()
        sweep = worst_in_part
        if sys.argv[1] == "compiled":
            sweep = torch.compile(worst_in_part, dynamic=False)
        seconds = []
        for _ in range(3):
            start = time.perf_counter()
            worst = max(sweep(getattr(torch, name), first).item() for first in firsts)
            seconds.append(time.perf_counter() - start)
        print(name, min(seconds), worst, flush=True)


if __name__ == "__main__":
    main()
