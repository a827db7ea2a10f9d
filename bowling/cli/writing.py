"""Write files whole, or not at all. A full disk must not leave half a notebook."""

from collections.abc import Mapping
from pathlib import Path


def write_whole(folder: Path, texts: Mapping[str, str]) -> None:
    """Each file gets its own name only when all of them have been written."""
    folder.mkdir(parents=True, exist_ok=True)
    drafts = {name: folder / f".{name}.part" for name in texts}
    try:
        for name, draft in drafts.items():
            draft.write_text(texts[name], encoding="utf-8", newline="\n")
        for name, draft in drafts.items():
            draft.replace(folder / name)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(folder / name)) from error
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
