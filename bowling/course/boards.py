"""For lesson 12: a high-score board that is right, and some that are wrong in their own ways."""

from itertools import count, product


class Board:
    """The list has a name of its own, since a test must not look inside."""

    def __init__(self) -> None:
        self._entered: list[int] = []

    def add(self, score: int) -> None:
        self._entered.append(score)

    def undo(self) -> None:
        del self._entered[-1:]

    def high(self) -> int:
        return max(self._entered, default=0)


class ShowsTheLast(Board):
    """shows the last score in place of the highest"""

    def high(self) -> int:
        return self._entered[-1] if self._entered else 0


class NeverForgets(Board):
    """keeps a high score that was undone"""

    def undo(self) -> None:
        pass


class UndoesTheFirst(Board):
    """undoes the first score in place of the last"""

    def undo(self) -> None:
        del self._entered[:1]


class UndoesTheHighest(Board):
    """undoes the highest score in place of the last"""

    def undo(self) -> None:
        self._entered = sorted(self._entered)[:-1]


class UndoesOnlyOnce(Board):
    """ignores a second undo in a row"""

    _has_just_undone = False

    def add(self, score: int) -> None:
        super().add(score)
        self._has_just_undone = False

    def undo(self) -> None:
        if not self._has_just_undone:
            super().undo()
        self._has_just_undone = True


WRONG_BOARDS = (ShowsTheLast, NeverForgets, UndoesTheFirst, UndoesTheHighest, UndoesOnlyOnce)


def recording(steps: list[str]) -> type[Board]:
    """A right board that keeps in `steps` what was last done with it, as lines of Python."""

    class Recording(Board):
        def __init__(self) -> None:
            super().__init__()
            steps[:] = ["board = Board()"]

        def add(self, score: int) -> None:
            steps.append(f"board.add({score!r})")
            super().add(score)

        def undo(self) -> None:
            steps.append("board.undo()")
            super().undo()

        def high(self) -> int:
            steps.append(f"board.high()  # It gives {super().high()}.")
            return super().high()

    return Recording


def telling_steps(wrong: type[Board]) -> list[str]:
    """The fewest steps after which it differs from a right board. `None` stands for an undo."""
    steps: list[str] = []
    for moves in (one for length in count() for one in product((1, 2, None), repeat=length)):
        boards = recording(steps)(), wrong()
        for board, score in product(boards, moves):
            board.undo() if score is None else board.add(score)
        if boards[0].high() != boards[1].high():
            break
    return [*steps[:-1], f"{steps[-1]} The wrong board gives {boards[1].high()}."]
