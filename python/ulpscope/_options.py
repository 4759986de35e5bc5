"""Keyword arguments as the text that the library's table of options reads."""

import json
import numbers
import os
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any

import numpy

from ._dtypes import dtype_name

_TYPED_DIGITS = 12


def _input_text(value: Any) -> str:
    """A short decimal means what was typed, as on the command line; any other float is exact."""
    if isinstance(value, str):
        return value
    if isinstance(value, numbers.Integral):
        return str(int(value))
    number = float(value)
    is_short = len(Decimal(repr(number)).as_tuple().digits) <= _TYPED_DIGITS
    return repr(number).removesuffix(".0") if is_short else number.hex()


def _several(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple | numpy.ndarray) else [value]


def _is_interval(value: Any) -> bool:
    """Whether this is (low, high), and not one range for each of two arguments."""
    return isinstance(value, list | tuple) and not any(
        end is None or isinstance(end, list | tuple) or ":" in str(end) or str(end) == "all"
        for end in value
    )


def _range_text(value: Any) -> str:
    return "all" if value is None else ":".join(map(_input_text, _several(value)))


def _clause_text(clause: Mapping[str, Any]) -> str:
    keys = {key: _texts(key, value) for key, value in clause.items()}
    return json.dumps(keys, ensure_ascii=False)


def _plain_text(value: Any) -> str:
    if isinstance(value, bool | numpy.bool_):
        return "true" if value else "false"
    if isinstance(value, Mapping):
        return _clause_text(value)
    return os.fsdecode(value) if isinstance(value, os.PathLike) else str(value)


def _texts(name: str, value: Any) -> list[str]:
    if name in ("dtype", "out_dtype"):
        cases = value if isinstance(value, list) else [value]
        return [":".join(map(dtype_name, _several(case))) for case in cases]
    if name == "range":
        return [_range_text(each) for each in ([value] if _is_interval(value) else _several(value))]
    if name in ("at", "example"):
        return [_input_text(each) for each in _several(value)]
    if name == "param" and isinstance(value, Mapping):
        return [f"{key}={each}" for key, each in value.items()]
    return [_plain_text(each) for each in _several(value)]


def option_texts(options: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Each option that is not None, once for each of its values."""
    for name, value in options.items():
        if value is not None:
            # An empty list is passed on as a missing value, for the library to refuse.
            yield from ((name, text) for text in _texts(name, value) or [""])


def write_inputs(inputs: Iterable[Any], path: Path) -> None:
    """Writes numbers, or a tuple of them for each point, as a file for the option `inputs`."""
    with path.open("w") as file:
        file.writelines(" ".join(map(_input_text, _several(point))) + "\n" for point in inputs)
