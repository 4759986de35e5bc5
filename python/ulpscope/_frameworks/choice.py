"""Which array library, and which device, a call of `measure` means."""

import functools
import inspect
import re
import sys
from collections.abc import Iterator
from types import CodeType, FunctionType, MethodDescriptorType, ModuleType
from typing import Any

from .._library import Error
from . import NAMES, Framework, framework_class

_PACKAGES = {name: name for name in NAMES} | {"jaxlib": "jax", "cupyx": "cupy", "triton": "torch"}
_DEEPEST_HELPER = 3


def library_of(thing: object) -> str | None:
    """The array library that a module, function, dtype or device belongs to."""
    if isinstance(thing, functools.partial):
        return library_of(thing.func)
    if isinstance(thing, MethodDescriptorType):
        return library_of(thing.__objclass__)
    own = thing.__name__ if isinstance(thing, ModuleType) else getattr(thing, "__module__", None)
    for module in (own, *(kind.__module__ for kind in type(thing).__mro__)):
        if isinstance(module, str) and (found := _PACKAGES.get(module.partition(".")[0])):
            return found
    return None


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


def _libraries_used(thing: object, depth: int = 0) -> set[str]:
    """Those that a function's code names, itself or through its helpers."""
    if library := library_of(thing):
        return {library}
    if isinstance(thing, functools.partial):
        return _libraries_used(thing.func, depth)
    if inspect.ismethod(thing):
        return _libraries_used(thing.__self__, depth) | _libraries_used(thing.__func__, depth)
    if not isinstance(thing, FunctionType) or depth > _DEEPEST_HELPER:
        return set()
    used = [thing.__globals__.get(name) for name in _names_in(thing.__code__)]
    used += [getattr(thing, "__wrapped__", None), *(thing.__defaults__ or ())]
    for cell in thing.__closure__ or ():
        try:
            used.append(cell.cell_contents)
        except ValueError:  # not yet assigned
            continue
    return set().union(*(_libraries_used(each, depth + 1) for each in used))


def _dtype_libraries(dtype: Any) -> set[str | None]:
    if isinstance(dtype, list | tuple):
        return set().union(*map(_dtype_libraries, dtype))
    if dtype is None or isinstance(dtype, str):
        return set()
    # JAX's scalar types may name NumPy as their module; their metaclass does not.
    return {library_of(type(dtype)) or library_of(dtype)}


def _guess(subject: object, dtype: Any, device: Any, on_gpu: bool) -> str:
    clues: list[set[Any]] = [
        {library_of(subject)},
        {library_of(device)},
        _dtype_libraries(dtype),
        _libraries_used(subject),
        {name for name in NAMES if name in sys.modules} if on_gpu else {"numpy"},
    ]
    for clue in clues:
        # The others use NumPy's dtypes and constants, so it counts only where it stands alone.
        found = clue - {None, "numpy"} or (set() if on_gpu else clue - {None})
        if len(found) == 1:
            return str(found.pop())
        if found:
            break
    raise Error("cannot tell which arrays the callable takes; give framework='torch' or the like")


def _device_text(device: Any) -> str:
    if library_of(device) == "cupy":
        return f"cuda:{device.id}"
    if library_of(device) == "jax" and device.platform == "cpu":
        return "cpu"
    if library_of(device) == "jax":
        return f"{device.platform}:{device.local_hardware_id}"
    return "cpu" if device is None else str(device).strip().lower()


def choose_framework(subject: object, dtype: Any, device: Any, name: str | None) -> Framework:
    match = re.fullmatch(r"(cpu|cuda|gpu)(?::(\d+))?", _device_text(device))
    if not match:
        raise Error(f"unknown device {device!r}; there are 'cpu', 'cuda' and 'cuda:N'")
    on_gpu = match[1] != "cpu"
    chosen = framework_class(name or _guess(subject, dtype, device, on_gpu))
    if not on_gpu:
        return chosen(None)
    return chosen(int(match[2]) if match[2] else chosen.current_gpu())
