"""`bowling course DIR --site`: the course as a static JupyterLite site."""

import json
import shutil
import subprocess
import sys
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from bowling.cli.output import OK, WRONG_CALL, complain, missing_extra
from bowling.cli.own_wheel import write_own_wheel
from bowling.cli.words import quoted
from bowling.cli.writing import write_whole
from bowling.course.site import for_the_browser, front_page, settings, with_a_warning
from bowling.errors.quoting import printable

FOR_PYODIDE = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]
LAST_LINES = 5  # Of the output of a tool that has failed.


def build_site(folder: Path, notebooks: Mapping[str, str]) -> int:
    if problem := missing_extra("jupyterlite_pyodide_kernel", "ipywidgets", "pip", extra="site"):
        return complain(problem, WRONG_CALL)
    if any(folder.glob("*")):
        return complain(f"{printable(str(folder))} is not empty. Give a new folder.", WRONG_CALL)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with TemporaryDirectory() as work:
            build(folder.resolve(), Path(work), notebooks)
    except BaseException as error:  # Half a site would look like a whole one.
        shutil.rmtree(folder, ignore_errors=True)
        if not isinstance(error, subprocess.CalledProcessError):
            raise
        said = map(printable, error.stdout.splitlines()[-LAST_LINES:])
        return complain("\n".join([f"No site was built. {error.cmd[2]} said:", *said]), WRONG_CALL)
    print("Built the site. Copy the folder to any web server. To look at it first:")
    print("python -m http.server --directory", quoted(folder.as_posix(), "utf-8"))
    return OK


def build(site: Path, work: Path, notebooks: Mapping[str, str]) -> None:
    from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL

    wheels = work / "wheels"
    download(wheels, str(write_own_wheel(wheels)), "hypothesis")
    download(wheels, "--no-deps", "comm", f"ipywidgets=={version('ipywidgets')}")
    wheel_names = sorted(wheel.name for wheel in wheels.iterdir())
    write_whole(work, {"jupyter-lite.json": json.dumps(settings(wheel_names))})
    write_whole(work / "files", {name: for_the_browser(notebooks[name]) for name in notebooks})
    run_module(work, "jupyterlite_core", "build", f"--output-dir={site}")
    shutil.copytree(wheels, site / "wheels")
    lab = (site / "lab" / "index.html").read_text(encoding="utf-8")
    write_whole(site / "lab", {"index.html": with_a_warning(lab, PYODIDE_CDN_URL)})
    # Without the second file, GitHub Pages would hide the files whose names begin with _.
    write_whole(site, {"index.html": front_page(notebooks), ".nojekyll": ""})


def download(folder: Path, *wanted: str) -> None:
    """Wheels for the Python that runs in a browser."""
    run_module(folder, "pip", "download", "--only-binary=:all:", *FOR_PYODIDE, *wanted)


def run_module(folder: Path, *words: str) -> None:
    subprocess.run(
        [sys.executable, "-m", *words],
        cwd=folder,
        check=True,
        errors="replace",
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
