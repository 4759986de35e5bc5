"""CuPy."""

from collections.abc import Callable

import pytest

import ulpscope

cupy = pytest.importorskip("cupy")
pytestmark = [pytest.mark.gpu, pytest.mark.skipif(not cupy.is_available(), reason="no CUDA device")]


def test_a_kernel_and_an_expression_agree(
    assert_same_rows: Callable[[ulpscope.Result, ulpscope.Result], None],
) -> None:
    kernel = cupy.ElementwiseKernel("float32 x", "float32 y", "y = __fmul_rn(x, x)", "square")
    # CuPy compiles with flush to zero, which does not touch this range.
    options = {"function": "square", "ref": "x * x", "range": (1, 2**40)}
    with cupy.cuda.Stream(non_blocking=True):
        result = ulpscope.measure(kernel, device="cuda", **options)
    assert result.misrounded == 0, str(result)
    assert_same_rows(result, ulpscope.run(target="cuda", expr="x * x", **options))


def test_integers_in_place() -> None:
    result = ulpscope.assert_accurate(
        lambda x, y: cupy.add(x, y, out=x), "add", dtype=cupy.int8, device=cupy.cuda.Device()
    )
    assert result.points == 2**16


def test_a_result_on_the_host_is_an_error() -> None:
    with pytest.raises(TypeError, match="array of cupy is due"):
        ulpscope.measure(lambda x: cupy.asnumpy(x), "sin", device="cuda")
