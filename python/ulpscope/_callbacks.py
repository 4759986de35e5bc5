"""Python functions as the library's callbacks."""

import sys
from collections import deque
from collections.abc import Callable, Generator
from typing import Any

import numpy

from ._dtypes import DTYPES
from ._frameworks import Framework
from ._library import Batch


class Guard:
    """Carries an exception from a callback, past the C library, to the caller.

    ctypes prints and drops what a callback raises. A plain function cannot catch everything, since
    a pending Ctrl-C is raised on entry, before its `try`. A generator resumes inside its own.
    """

    def __init__(self) -> None:
        self._raised: BaseException | None = None
        self._servers: list[Generator[bool, Any, None]] = []

    def _serve(self, work: Callable[[Any], None]) -> Generator[bool, Any, None]:
        try:
            while True:
                work((yield True).contents)
        except GeneratorExit:
            raise
        except BaseException as error:
            if self._raised is None:
                self._raised = error
        while True:
            yield False

    def wrap(self, work: Callable[[Any], None]) -> Callable[[Any], bool]:
        """A callback that passes `work` the structure it points to, and is false once it raises."""
        server = self._serve(work)
        next(server)
        self._servers.append(server)
        return server.send

    def reraise(self) -> None:
        """Raises what a callback raised."""
        if self._raised is not None:
            raise self._raised
        # Only a second interrupt, while the first is being caught, ends a server.
        if any(server.gi_frame is None for server in self._servers):  # type: ignore[attr-defined]
            raise KeyboardInterrupt


class ArraySubject:
    """Calls a function on a batch's inputs, and checks and hands back what it returns."""

    def __init__(self, function: Callable[..., Any], framework: Framework) -> None:
        self._function = function
        self._framework = framework
        # The judge may still be reading the last few results.
        self._kept: deque[object] = deque(maxlen=4)

    def __call__(self, batch: Batch) -> None:
        count = batch.count
        arrays = [
            self._framework.view(batch.inputs[a], count, DTYPES[batch.input_dtypes[a].decode()])
            for a in range(batch.arity)
        ]
        shape = tuple(arrays[0].shape)
        array = _pick(self._function(*arrays), batch)
        # The callable cannot write again into memory that only this array, held only here, reaches.
        held_once = object()
        batch.result_lasts = (
            type(array) is numpy.ndarray
            and array.flags.owndata
            and sys.getrefcount(array) == sys.getrefcount(held_once)
        )
        result = self._framework.export(array)
        if result.shape != shape:
            raise ValueError(
                f"the callable returned the shape {result.shape} for inputs of shape {shape}"
            )
        due = DTYPES[batch.output_dtype.decode()].name
        if result.dtype != due:
            raise TypeError(
                f"the callable returned {result.dtype} where {due} is due; convert its result, or "
                "give out_dtype"
            )
        if result.device != self._framework.device:
            raise ValueError(
                f"the callable returned an array on {result.device} for inputs on "
                f"{self._framework.device}"
            )
        self._kept.append(result.owner)
        batch.result = result.address


def _pick(returned: Any, batch: Batch) -> Any:
    if batch.output_count == 1:
        return returned
    if not isinstance(returned, tuple | list) or len(returned) != batch.output_count:
        raise TypeError(
            f"{batch.function.decode()} has {batch.output_count} results, so the callable must "
            "return a tuple of as many arrays"
        )
    return returned[batch.output_index]
