"""Stands for a runtime that ulpscope cannot call: it maps files to files, with no NumPy.

    elsewhere.py EXPRESSION OUTPUT DTYPE INPUT... [shape=A,B] [order=F]

The expression is Python in x and y, with the C library's float functions in scope; a tuple makes a
stacked array. An INPUT is a .npy file, or PATH:DTYPE for raw bits. So is OUTPUT, by its ending.
"""

import ast
import ctypes
import itertools
import struct
import sys
from typing import Any

# NumPy's dtypes as the struct module spells them.
LETTERS = {"f2": "e", "f4": "f", "f8": "d", "i1": "b", "i4": "i", "i8": "q"}
LETTERS |= {"f1": "B", "V1": "B", "V2": "H", "u2": "H"}


def layout(dtype: str, count: int) -> str:
    return f"{'>' if dtype[0] == '>' else '<'}{count}{LETTERS[dtype[1:]]}"


def load(argument: str) -> tuple[Any, ...]:
    path, _, dtype = argument.partition(":")
    with open(path, "rb") as file:
        data = file.read()
    if not dtype:
        assert data[:8] == b"\x93NUMPY\1\0"
        end = 10 + int.from_bytes(data[8:10], "little")
        header, data = ast.literal_eval(data[10:end].decode()), data[end:]
        dtype = header["descr"]
        assert end % 64 == 0
        assert header["shape"] == (len(data) // int(dtype[2]),)
    return struct.unpack(layout(dtype, len(data) // int(dtype[2])), data)


def save(path: str, dtype: str, values: list[Any], shape: tuple[int, ...], by_column: bool) -> None:
    if by_column:
        rows = dict(zip(itertools.product(*map(range, shape)), values, strict=True))
        values = [rows[index] for index in sorted(rows, key=lambda index: index[::-1])]
    header = repr({"descr": dtype, "fortran_order": by_column, "shape": shape}).encode() + b"\n"
    with open(path, "wb") as file:
        if path.endswith(".npy"):
            file.write(b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header)
        file.write(struct.pack(layout(dtype, len(values)), *values))


def c_functions() -> dict[str, Any]:
    library = ctypes.CDLL("libm.so.6")
    functions = {name: library[name] for name in ("expf", "sinf", "cosf", "atan2f")}
    for name, function in functions.items():
        function.restype = ctypes.c_float
        function.argtypes = [ctypes.c_float] * (2 if name == "atan2f" else 1)
    return functions


def main(expression: str, output: str, dtype: str, *rest: str) -> None:
    settings = dict(word.split("=") for word in rest if "=" in word)
    inputs = [load(word) for word in rest if "=" not in word]
    values = list(map(eval(f"lambda x, y=None: ({expression})", c_functions()), *inputs))
    shape: tuple[int, ...] = (len(values),)
    if isinstance(values[0], tuple):
        shape = (len(values[0]), len(values))
        values = [value for row in zip(*values, strict=True) for value in row]
    if "shape" in settings:
        shape = tuple(map(int, settings["shape"].split(",")))
    save(output, dtype, values, shape, settings.get("order") == "F")


main(*sys.argv[1:])
