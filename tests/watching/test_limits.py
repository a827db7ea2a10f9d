"""The clock of work, and the timer that ends a call."""

import time
from itertools import count

import pytest

from bowling.watching.limits import Hung, OutOfMemory, Timer, WorkClock


@pytest.mark.parametrize(("share_of_cpu", "seconds"), [(1, 10), (0.05, 0.5), (0, 10)])
def test_a_busy_machine_adds_no_work_but_waiting_does(monkeypatch, share_of_cpu, seconds):
    now = 0
    monkeypatch.setattr(time, "monotonic", lambda: now)
    clock = WorkClock(lambda: now * share_of_cpu)
    for now in range(1, 11):  # noqa: B007
        spent = clock()
    assert spent == pytest.approx(seconds)


def spin():
    while True:
        pass


def test_a_call_is_ended_for_its_time_or_for_its_memory():
    growing = count(1, 300_000_000)
    for timer, alarm in [(Timer(0.05), Hung), (Timer(60, lambda: next(growing)), OutOfMemory)]:
        with timer.timing(), pytest.raises(Hung) as stopped:
            timer.call(spin)
        assert stopped.type is alarm
