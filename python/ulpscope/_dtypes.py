"""ulpscope's names for dtypes, and those that the array libraries share."""

from typing import Any, NamedTuple

import numpy


class Dtype(NamedTuple):
    name: str
    size: int
    dlpack_code: int | None  # None where DLPack would pack several into a byte


DTYPES = {
    "f64": Dtype("float64", 8, 2),
    "f32": Dtype("float32", 4, 2),
    "tf32": Dtype("float32", 4, 2),
    "f16": Dtype("float16", 2, 2),
    "bf16": Dtype("bfloat16", 2, 4),
    "e4m3": Dtype("float8_e4m3fn", 1, 10),
    "e4m3fnuz": Dtype("float8_e4m3fnuz", 1, 11),
    "e5m2": Dtype("float8_e5m2", 1, 12),
    "e5m2fnuz": Dtype("float8_e5m2fnuz", 1, 13),
    "e8m0": Dtype("float8_e8m0fnu", 1, 14),
    "e2m3": Dtype("float6_e2m3fn", 1, None),
    "e3m2": Dtype("float6_e3m2fn", 1, None),
    "e2m1": Dtype("float4_e2m1fn", 1, None),
    **{f"i{bits}": Dtype(f"int{bits}", bits // 8, 0) for bits in (8, 16, 32, 64)},
    **{f"u{bits}": Dtype(f"uint{bits}", bits // 8, 1) for bits in (8, 16, 32, 64)},
    "bool": Dtype("bool", 1, 6),
}


def dtype_name(dtype: Any) -> str:
    """The name of a dtype of any of the array libraries."""
    if isinstance(dtype, str):
        return dtype
    if type(dtype).__module__ == "torch":
        return str(dtype).removeprefix("torch.")
    return str(numpy.dtype(dtype))
