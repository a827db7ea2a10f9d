"""The ways in which a person or a system asks a command to stop."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # No system has all four.


@contextmanager
def on_stop(action: Callable[[int], object]) -> Iterator[None]:
    """Inside the block, a request to stop calls `action` with the number of its signal."""
    present = [getattr(signal, name) for name in NAMES if hasattr(signal, name)]
    wanted = [one for one in present if signal.getsignal(one) != signal.SIG_IGN]  # As by nohup.
    before = {one: signal.signal(one, lambda number, _: action(number)) for one in wanted}
    try:
        yield
    finally:
        for one, handler in before.items():
            signal.signal(one, handler)
