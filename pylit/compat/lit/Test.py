"""Tests, suites, statuses and metrics."""

# ruff: noqa: F401
from pylit.results import (
    EXCLUDED,
    FAIL,
    FIXED,
    FLAKYPASS,
    PASS,
    SKIPPED,
    TIMEOUT,
    UNRESOLVED,
    UNSUPPORTED,
    XFAIL,
    XPASS,
    IntMetricValue,
    JSONMetricValue,
    MetricValue,
    RealMetricValue,
    Result,
    ResultCode,
    toMetricValue,
)
from pylit.suite.test import Test as Test
from pylit.suite.test import TestSuite
