"""The record of some exercises, from one notebook or from all of a student's."""

from collections.abc import Sequence

from toolz import groupby

from bowling.cli.marking.jobs import Record

NOT_REACHED = "Not reached. Try a longer --timeout."


def exercise(name: str, status: str = "not reached", feedback: str = NOT_REACHED) -> Record:
    mark = None if status == "not reached" else 100 * (status == "right")
    return {"name": name, "status": status, "mark": mark, "feedback": feedback}


def record_of_exercises(exercises: Sequence[Record]) -> Record:
    """An exercise that was never reached has no mark, and then nor has the whole."""
    right = sum(one["status"] == "right" for one in exercises)
    is_whole = all(one["mark"] is not None for one in exercises)
    message = f"{right} of {len(exercises)} exercises are right."
    return {
        "status": "pass" if right == len(exercises) else "fail" if is_whole else "timeout",
        "mark": round(100 * right / len(exercises)) if is_whole else None,
        "message": message,
        "report": "\n".join([message, *(f"{one['name']}: {one['feedback']}" for one in exercises)]),
        "exercises": list(exercises),
    }


def joined(records: Sequence[Record]) -> Record:
    """Each exercise counts once, with its best answer. If a notebook has no record, that is all."""
    for record in records:
        if "exercises" not in record:
            return record
    order = ("right", "not reached", "not yet", "not attempted")
    by_name = groupby("name", (one for record in records for one in record["exercises"]))
    best = [min(each, key=lambda one: order.index(one["status"])) for each in by_name.values()]
    return {**record_of_exercises(best), "file": "; ".join(record["file"] for record in records)}
