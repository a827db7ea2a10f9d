"""A scorer in any language: it reads a game on each line, and prints a line for each."""

import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryFile

from bowling.core.rules import Rolls, Rules
from bowling.errors.quoting import brief, printable
from bowling.marking import MarkingError
from bowling.marking.files import copy_for
from bowling.marking.runner import Scorer
from bowling.testing.answers import Answer, Crashed, NoScore, has_crashed
from bowling.testing.formats import MARKS, InputFormat, can_hold, write

ROOM_FOR_AN_ANSWER = 500  # Bytes, on average. A program that prints without end is cut off.
SPARE_LINES = 10
NEVER_RUNS = 25  # If it crashes on so many games before its first answer, no game is to blame.
LAST_BYTES, LAST_LINES = 200_000, 4  # Of what it writes to stderr.


def from_program(command: list[str], marks: bool, rules: Rules) -> Scorer:
    called, command = " ".join(command), found_on_the_path(command)
    form = MARKS if marks else InputFormat(between=" ")

    crashes_so_far: int | None = 0  # None when it has answered a game.

    def line(rolls: Rolls) -> str:
        return str(write(form, rolls, rules))

    def ask(games: Sequence[Rolls]) -> Iterator[Answer]:
        nonlocal crashes_so_far
        for given in answers_to(list(map(line, games)), command):
            if crashes_so_far is not None:
                crashes_so_far = crashes_so_far + 1 if has_crashed(given) else None
            if crashes_so_far == NEVER_RUNS:
                raise MarkingError(f"It answered no game. It {given}")
            yield given

    def code(rolls: Rolls) -> list[str]:
        text = line(rolls) + "\n"
        return [f"int(subprocess.check_output({command}, input={text!r}, text=True))"]

    return Scorer(
        ask,
        code,
        takes=lambda rolls: can_hold(form, rolls, rules),
        called_as=f"{called}, with {form.kind} for each game",
        namespace={"subprocess": subprocess},
        imports={"subprocess": ["import subprocess"]},
    )


def in_a_copy(command: list[str], submission: Path, scratch: Path) -> list[str]:
    """Go into a copy of a student's files, and give the command for it.

    The command may also name a file of the teacher's, which must still be found.
    """

    def from_anywhere(word: str) -> str:
        is_a_path = os.path.isfile(word) or (os.path.dirname(word) and os.path.exists(word))
        return os.path.abspath(word) if is_a_path else word

    program, *others = command
    program = from_anywhere(program) if os.path.dirname(program) else program
    words = [program, *map(from_anywhere, others)]
    copied = copy_for(submission, [], scratch).of(submission)
    copied.parent.mkdir(exist_ok=True)
    os.chdir(copied.parent)
    return [word.replace("{}", os.path.join(os.curdir, copied.name)) for word in words]


def found_on_the_path(command: list[str]) -> list[str]:
    """Windows starts `npx.cmd` only by its full name. It then hands the words to cmd.exe."""
    program = shutil.which(command[0]) or ""
    if not program.lower().endswith((".cmd", ".bat")):
        return command
    if unsafe := [word for word in command[1:] if set(word) & set('&|<>^%!"')]:
        raise MarkingError(
            f"cmd.exe would take a part of {brief(unsafe[0])} for a command. Rename it."
        )
    return [program, *command[1:]]


def answers_to(lines: list[str], command: list[str]) -> Iterator[Answer]:
    """After a crash we start it again.

    A crash may lose answers that were not yet written, and then the next game is not to blame. So
    we try that game alone, and the rest by halves, until we have seen that no answer is lost.
    """
    waiting, loses_answers = [lines], True
    while waiting:
        if not (batch := waiting.pop()):
            continue
        answers, crash = exchange(command, batch)
        yield from map(read_answer, answers)
        if crash:
            first, *rest = batch[len(answers) :]
            if loses_answers and len(batch) > 1:
                alone, crash = exchange(command, [first])
                yield from map(read_answer, alone)
                loses_answers = not (answers and crash)
            if crash:
                yield crash
            half = len(rest) // 2 if loses_answers else 0
            waiting += [rest[half:], rest[:half]]


def exchange(command: list[str], lines: list[str]) -> tuple[list[str], NoScore | None]:
    """Run the program once for all the lines, so that it need not flush after each.

    Gives its answers, and its crash if that is why some are missing.
    """
    with TemporaryFile() as games, TemporaryFile() as complaints:
        games.write("".join(f"{line}\n" for line in lines).encode())
        games.seek(0)
        try:
            program = subprocess.Popen(
                command, stdin=games, stdout=subprocess.PIPE, stderr=complaints
            )
        except OSError as error:
            raise MarkingError(f"{command[0]} cannot be run: {error.strerror}.") from None
        with program:
            output = (
                program.stdout.read(ROOM_FOR_AN_ANSWER * (len(lines) + SPARE_LINES))
                if program.stdout
                else b""
            )
        complaints.seek(max(0, complaints.seek(0, 2) - LAST_BYTES))
        said = complaints.read().decode(errors="replace").splitlines()
    # The lines of a stack trace are indented, and those that say why are not.
    why = " / ".join([printable(one)[:200] for one in said if one[:1].strip()][-LAST_LINES:])
    if program.returncode:
        output = output[: output.rfind(b"\n") + 1]  # The last line may be only half an answer.
    answers = output.decode(errors="replace").splitlines()
    if len(answers) > len(lines):
        raise MarkingError("It prints more than one line for a game. Send anything else to stderr.")
    if len(answers) == len(lines):
        return answers, None
    if program.returncode == 0:
        raise MarkingError(
            f"It answered {len(answers):,} of {len(lines):,} games, and ended with status 0. "
            f'The next game was "{lines[len(answers)]}". {why}'
        )
    crash = f"crashed with status {program.returncode}" + (f': "{why}"' if why else "")
    return answers, NoScore(crash, raised=Crashed)


def read_answer(line: str) -> Answer:
    """A whole number is a score. Any other line is a refusal."""
    is_score = re.fullmatch(r"\s*-?[0-9]{1,18}\s*", line)
    return int(line) if is_score else NoScore(f"printed {brief(line)}")


# No command holds these, so they can stand in for the characters that shlex must leave alone.
BACKSLASH, APOSTROPHE = "\0", "\ufffe"


def split_command(command: str) -> list[str]:
    r"""The words of a command, in which paths of Windows may stand as they are.

    A backslash escapes only a space or a quote, and an apostrophe inside a name is no quote.

    >>> split_command(r'"C:\Program Files\node.exe" .\kata.js my\ file')
    ['C:\\Program Files\\node.exe', '.\\kata.js', 'my file']
    >>> split_command(r"node C:\Users\O'Neil\kata.js 'two words'")
    ['node', "C:\\Users\\O'Neil\\kata.js", 'two words']
    """

    def with_apostrophes_hidden(word: re.Match[str]) -> str:
        return (
            word[0]
            if word[0].startswith("-")
            else re.sub(r"(?<=\w)'(?=[\w\\/])", APOSTROPHE, word[0])
        )

    protected = re.sub(
        r"""\\(?![ "'])""", BACKSLASH, re.sub(r"\S+", with_apostrophes_hidden, command)
    )
    words = shlex.split(protected)
    return [word.replace(BACKSLASH, "\\").replace(APOSTROPHE, "'") for word in words]
