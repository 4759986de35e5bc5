"""Measures the accuracy of NumPy, PyTorch, JAX, CuPy and Triton functions against MPFR.

>>> import numpy, ulpscope
>>> ulpscope.measure(numpy.sqrt, "sqrt", dtype=numpy.float16).max_steps
0
"""

from ._library import Error, version
from ._measure import assert_accurate, measure, run
from ._result import Point, Result, Row, load

__version__ = version()
__all__ = ["Error", "Point", "Result", "Row", "assert_accurate", "load", "measure", "run"]
