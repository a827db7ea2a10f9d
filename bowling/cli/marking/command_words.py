"""The words of `--command`."""

import re
import shlex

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
