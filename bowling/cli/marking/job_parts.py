"""In the child: what the words of a job stand for."""

import os
from pathlib import Path

import psutil

from bowling.cli.marking.jobs import Job
from bowling.cli.rules import read_rules
from bowling.core.rules import TEN_PIN, Rules
from bowling.testing.marking.trouble import MarkingError
from bowling.watching.timer import Timer


def existing(word: str) -> Path:
    if not os.path.exists(word):
        raise MarkingError(f"There is no file {word}.")
    return Path(word).resolve()


def timer_of(limit: float) -> Timer:
    process = psutil.Process()
    return Timer(limit, memory=lambda: process.memory_info().rss)


def rules_of(job: Job) -> Rules:
    return read_rules(job.rules).unwrap() if job.rules else TEN_PIN
