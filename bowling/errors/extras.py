"""A missing extra gets the command that installs it."""

from importlib.util import find_spec


def require(package: str, extra: str) -> None:
    """Raise `ModuleNotFoundError`, with the cure, unless the package can be imported."""
    if find_spec(package) is None:
        raise ModuleNotFoundError(
            f"This part of bowling needs {package}. "
            f'In a clone of the project, run: pip install ".[{extra}]"',
            name=package,
        )
