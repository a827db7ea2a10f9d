"""The installed package as a wheel again, for a student's browser to load."""

from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from bowling.course.handout import notebooks

PACKAGE = Path(__file__).parents[1]


def write_own_wheel(folder: Path) -> Path:
    installed = distribution("functional-bowling")
    name = f"functional_bowling-{installed.version}"
    texts = {
        **{f"bowling/course/notebooks/{file}": text for file, text in notebooks().items()},
        f"{name}.dist-info/METADATA": installed.read_text("METADATA") or "",
        f"{name}.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{name}.dist-info/RECORD": "",
    }
    folder.mkdir()
    path = folder / f"{name}-py3-none-any.whl"
    with ZipFile(path, "w", ZIP_DEFLATED, strict_timestamps=False) as wheel:
        for source in sorted(PACKAGE.rglob("*.py")):
            wheel.write(source, source.relative_to(PACKAGE.parent))
        for place, text in texts.items():
            wheel.writestr(place, text)
    return path
