"""Callables and callers that go wrong."""

import _thread
import multiprocessing
import re
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import pytest

import ulpscope


@pytest.mark.parametrize("raised", [KeyError("k"), StopIteration(), SystemExit(3)])
def test_an_exception_comes_back_as_itself(raised: BaseException) -> None:
    calls = []

    def subject(x: Any) -> Any:
        calls.append(len(x))
        if len(calls) == 3:
            raise raised
        return x

    with pytest.raises(type(raised)) as caught:
        ulpscope.measure(subject, "sqrt", dtype=["f32", "f64"])
    assert caught.value is raised
    assert caught.traceback[-1].name == "subject"
    assert len(calls) == 3
    assert ulpscope.measure(np.sqrt, dtype="f16").misrounded == 0


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("delay", [0.02, 0.05, 0.1])
@pytest.mark.parametrize("reference", ["auto", "mpfr"])
def test_ctrl_c_stops_an_endless_run(delay: float, reference: str) -> None:
    timer = threading.Timer(delay, _thread.interrupt_main)

    def start_timer(_done: float) -> None:
        if not timer.ident:
            timer.start()

    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            ulpscope.measure(
                np.sqrt, dtype="f64", samples=2**44, reference=reference, progress=start_timer
            )
    finally:
        signal.signal(signal.SIGINT, earlier)


def test_progress_rises_from_zero() -> None:
    seen: list[float] = []
    ulpscope.measure(np.sqrt, dtype=["f16", "bf16"], progress=seen.append)
    assert seen[0] == 0
    assert 0.5 in seen
    assert max(seen) <= 1


@pytest.mark.parametrize(
    ("subject", "kind", "text"),
    [
        (lambda x: x[1:], ValueError, "shape"),
        (lambda x: x[:, None], ValueError, ", 1)"),
        (lambda x: np.array(x[0]), ValueError, "shape ()"),
        (lambda x: x.astype(np.float32), TypeError, "float32 where float16 is due"),
        (lambda x: x.view(np.int16), TypeError, "int16 where float16 is due"),
        (lambda x: x.astype(">f2"), TypeError, ">f2 where float16 is due"),
        (lambda x: None, TypeError, "NoneType"),
        (lambda x: x.tolist(), TypeError, "list"),
        (lambda x: (x, x), TypeError, "tuple"),
        (lambda x, y: x, TypeError, "argument"),
    ],
)
def test_a_wrong_result_is_an_error(subject: Any, kind: type[Exception], text: str) -> None:
    with pytest.raises(kind, match=re.escape(text)):
        ulpscope.measure(subject, "sin", dtype="f16")


def test_a_missing_result_is_an_error() -> None:
    with pytest.raises(TypeError, match="sincos has 2 results"):
        ulpscope.measure(np.sin, "sincos", dtype="f16")


@pytest.mark.parametrize(
    ("options", "text"),
    [
        ({"function": "sine_of"}, "unknown function"),
        ({"max_upl": 2}, "max-ulp"),
        ({"max_ulp": "1\0"}, "null character"),
        ({"dtype": np.complex64}, "complex64"),
        ({"dtype": []}, "missing"),
        ({"range": (2, 1)}, "range"),
        ({"inputs": []}, "input"),
        ({"ref": "x +"}, "formula"),
        ({"expr": "x"}, "--expr"),
        ({"baseline": "/no/such/file"}, "/no/such/file"),
        ({"device": "mps"}, "unknown device"),
        ({"device": "cuda", "framework": "numpy"}, "cpu only"),
        ({"framework": "theano"}, "unknown framework"),
    ],
)
def test_a_bad_request_names_its_cause(options: dict[str, Any], text: str) -> None:
    with pytest.raises(ulpscope.Error, match=re.escape(text)):
        ulpscope.measure(np.sin, **options)


def _roots_misrounded(dtype: str) -> int:
    return ulpscope.measure(np.sqrt, dtype=dtype, samples=30000, threads=2).misrounded


def test_threads_may_measure_at_once() -> None:
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(_roots_misrounded, ["f16", "f32", "f64"])) == [0, 0, 0]


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_child_may_measure() -> None:
    assert _roots_misrounded("f16") == 0
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(_roots_misrounded, ["f16"]).get(120) == 0
