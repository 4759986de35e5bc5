"""Fixtures that the tests share."""

import dataclasses
import os
from collections.abc import Callable

import pytest

import ulpscope

# JAX would otherwise take most of a GPU's memory from the other libraries.
os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")


def _figures(result: ulpscope.Result) -> list[str]:
    """Each row without what names or times the subject. It is text, so that NaN equals NaN."""
    blank = {"impl": "", "verdict": "", "reason": "", "seconds": 0.0, "failure": None}
    return [repr(dataclasses.replace(row, findings=(), **blank)) for row in result]


@pytest.fixture
def assert_same_rows() -> Callable[[ulpscope.Result, ulpscope.Result], None]:
    def check(first: ulpscope.Result, second: ulpscope.Result) -> None:
        assert first.points > 0, str(first)
        assert _figures(first) == _figures(second), f"{first}\n{second}"

    return check
