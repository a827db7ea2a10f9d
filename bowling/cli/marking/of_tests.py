"""In the child: the record of one student's tests."""

from pathlib import Path

from bowling.cli.marking.job_parts import existing, rules_of, timer_of
from bowling.cli.marking.jobs import Job, Record, Save
from bowling.testing.marking.files import files_of_tests
from bowling.testing.marking.grading.suite import grade_files


def record_of(job: Job, scratch: Path, save: Save) -> Record:
    path, timer = existing(job.submission), timer_of(job.timeout / 6)
    grade = grade_files(path, rules_of(job), job.validation, scratch, timer)
    return {
        "status": "error" if grade.problem else "fail" if grade.missed else "pass",
        "mark": grade.mark,
        "caught": None if grade.problem else [mistake.name for mistake in grade.caught],
        "missed": None if grade.problem else [mistake.name for mistake in grade.missed],
        "broken": list(grade.broken),
        "message": grade.verdict,
        "report": str(grade),
        "file": "; ".join(map(str, files_of_tests(Path(job.submission))))
        if path.is_dir()
        else job.submission,
    }
