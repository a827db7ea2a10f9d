"""Settings for every test, the examples in the docs included."""

import compileall
import gc
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings

from bowling.core.position import advance

# The same examples on every run. Explaining a failure is slow, and many tests fail on purpose.
settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=50,
    database=None,
    deadline=None,
    phases=set(Phase) - {Phase.explain},
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.differing_executors],
)
# New examples on every run, and more of them: pytest --hypothesis-profile explore
settings.register_profile(
    "explore", settings.get_profile("seeded"), derandomize=False, max_examples=1000, print_blob=True
)
settings.load_profile("seeded")

gc.set_threshold(50_000)  # The tests make millions of small tuples, and hardly any cycles.


def pytest_sessionstart():
    """Hundreds of child processes import the package, and some may not save what they compile."""
    compileall.compile_dir(Path(__file__).with_name("bowling"), quiet=2)


@pytest.fixture(autouse=True)
def _test_this_checkout(monkeypatch):
    """Child processes import the code under test, and not an older installed copy."""
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent), prepend=os.pathsep)
    monkeypatch.setenv("MPLBACKEND", "agg")


@pytest.fixture(autouse=True)
def _forget_other_rules():
    """A position's hash leaves its rules out, so the rules of earlier tests would slow this one."""
    advance.cache_clear()
