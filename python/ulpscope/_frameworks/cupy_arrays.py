"""CuPy, which runs on the legacy default stream for the reason given for PyTorch."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import cupy

from .._dtypes import Dtype
from .._library import Error
from . import Exported, Framework
from .numpy_arrays import dtype_text, numpy_dtype


class Arrays(Framework):
    name = "cupy"
    version = cupy.__version__
    array_type = cupy.ndarray

    def __init__(self, gpu: int | None) -> None:
        if gpu is None:
            raise Error("CuPy needs device='cuda'")
        super().__init__(gpu)

    @staticmethod
    def current_gpu() -> int:
        return int(cupy.cuda.runtime.getDevice())

    @contextmanager
    def running(self) -> Iterator[None]:
        with cupy.cuda.Device(self.gpu) as device, cupy.cuda.Stream.null:
            device.synchronize()
            yield

    def view(self, address: int, count: int, dtype: Dtype) -> Any:
        memory = cupy.cuda.UnownedMemory(address, count * dtype.size, self, self.gpu)
        return cupy.ndarray((count,), numpy_dtype(dtype.name), cupy.cuda.MemoryPointer(memory, 0))

    @staticmethod
    def describe(array: Any) -> Exported:
        dense = cupy.ascontiguousarray(array)
        device = f"cuda:{dense.device.id}"
        return Exported(dense, dense.data.ptr, array.shape, dtype_text(array.dtype), device)
