"""Build the site, and work in it with Chromium. It is slow, so `.ci/run` leaves it out.

    pip install ".[site]" playwright
    python .ci/try_site.py [--offline]

With --offline, Pyodide comes from npm and pip, and not from its own web site. That Pyodide has
no matplotlib and no pandas, so the cells that need them are listed and do not count as failures.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from functools import partial
from hashlib import sha256
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION
from playwright.sync_api import sync_playwright

from bowling.course.site import download

ANSWERS = {
    "return rolls.count(0)": "Now do it by recursion",
    "return len(rolls)": "misses((1,)) should give 0",
    "while True: pass": "Is there a loop that never ends?",
    "return misses(rolls[1:])": "no base case",
    "return misses(rolls[1:])\nimport functools\nmisses = functools.cache(misses)": "no base case",
    "return (rolls[0] == 0) + misses(rolls[1:]) if rolls else 0": "✔ Right",
}
NOTEBOOK = "jupyterapp.shell.currentWidget"
MINUTES, FEW_SECONDS = 60_000, 4000


def offline_pyodide(work):
    """A tarball of the runtime, with the wheels that the kernel needs."""
    subprocess.run(
        [shutil.which("npm"), "pack", f"pyodide@{PYODIDE_VERSION}"], cwd=work, check=True
    )
    shutil.unpack_archive(next(work.glob("*.tgz")), work)
    folder = (work / "package").rename(work / "pyodide")
    lock = json.loads((folder / "pyodide-lock.json").read_text())
    download(folder, f"ipython=={lock['packages']['ipython']['version']}", "micropip", "jedi")
    wheels = {wheel.name.split("-")[0].replace("_", "-"): wheel for wheel in folder.glob("*.whl")}
    lock["packages"] = {
        name: {
            **lock["packages"]["micropip"],
            "name": name,
            "version": wheel.name.split("-")[1],
            "file_name": wheel.name,
            "sha256": sha256(wheel.read_bytes()).hexdigest(),
            "imports": [],
            "depends": [other for other in wheels if other != name] if name == "ipython" else [],
        }
        for name, wheel in wheels.items()
    }
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))
    return shutil.make_archive(work / "runtime", "bztar", work, "pyodide")


def solved(notebook):
    """The source of each cell, with the solutions typed into the exercises."""
    cells = json.loads(notebook.read_text(encoding="utf-8"))["cells"]
    sources = ["".join(cell["source"]) for cell in cells]
    for number, cell in enumerate(cells):
        if "exercise" in cell["metadata"].get("tags", ()):
            solution = re.search(r"```python\n(.*)```", sources[number + 1], re.DOTALL)[1]
            sources[number] = solution + sources[number].splitlines()[-1]
    return [(n, sources[n]) for n, cell in enumerate(cells) if cell["cell_type"] == "code"]


def run_cell(page, number, source):
    """Run a cell with this source, and give its outputs."""
    return page.evaluate(
        f"""async ([number, source]) => {{
            {NOTEBOOK}.content.activeCellIndex = number;
            const cell = {NOTEBOOK}.content.activeCell.model;
            cell.sharedModel.setSource(source);
            await jupyterapp.commands.execute("notebook:run-cell");
            return cell.outputs.toJSON();
        }}""",
        [number, source],
    )


def open_notebook(page, address, notebook):
    page.goto(f"{address}/notebooks/index.html?path={notebook.name}")
    wait_for_python(page)


def wait_for_python(page):
    page.wait_for_function(
        f"window.jupyterapp && {NOTEBOOK}?.sessionContext?.session?.kernel?.status == 'idle'",
        timeout=3 * MINUTES,
    )


def work_through(page, address, notebook):
    """Give what went wrong."""
    open_notebook(page, address, notebook)
    for number, source in solved(notebook):
        if source.endswith("check(misses)"):
            for body, words in ANSWERS.items():
                said = run_cell(page, number, f"def misses(rolls):\n    {body}\ncheck(misses)")
                if words not in json.dumps(said, ensure_ascii=False):
                    yield f"`{body}` was told {said}"
        for output in run_cell(page, number, source):
            if output["output_type"] == "error":
                yield f"cell {number + 1}: {output['ename']}: {output['evalue']}"
            elif "\ncheck(" in source and "Right." not in str(output):
                yield f"cell {number + 1}: the solution was told {output}"
    # The notebook must save itself. After a slow save, it waits ten times as long for the next.
    page.wait_for_function(f"!{NOTEBOOK}.context.model.dirty", timeout=MINUTES)
    open_notebook(page, address, notebook)
    if "return ..." in page.evaluate(f"{NOTEBOOK}.content.model.toString()"):
        yield "an answer was gone after a reload"


SLOW_SAVES = """() => {
    const files = jupyterapp.serviceManager.contents, save = files.save.bind(files);
    const slowly = saved => new Promise(done => setTimeout(() => done(saved), 5000));
    files.save = (...given) => save(...given).then(slowly);
}"""


def come_back(page, address, notebooks):
    """Go to one notebook after another by the front page. Give what went wrong."""
    page.on("dialog", lambda dialog: dialog.accept())  # The browser asks before it leaves a page.
    page.goto(f"{address}/index.html")
    for notebook in notebooks:
        page.locator(f'li a[href$="={notebook.name}"]').click()
        wait_for_python(page)
        page.evaluate(SLOW_SAVES)
        run_cell(page, 1, "'something new to save'")
        page.wait_for_timeout(3 * FEW_SECONDS)
        if page.evaluate(f"{NOTEBOOK}.context.path") != notebook.name:
            yield f"the link to {notebook.name} showed another notebook"
        if page.evaluate("[...jupyterapp.serviceManager.sessions.running()].length") != 1:
            yield f"{notebook.name} did not start exactly one Python"
        if page.get_by_text("File Changed").count():
            yield f"slow saves of {notebook.name} overlapped"
        page.get_by_text("All notebooks").click()


def endless_printing(browser, address, notebook):
    """Type a loop that floods the page, run it at once, and come back. Give what went wrong."""
    context = browser.new_context(viewport={"width": 400, "height": 700})
    page = context.new_page()
    open_notebook(page, address, notebook)
    button, menu = (page.locator(one).bounding_box() for one in ("#way-back", "#menu-panel"))
    if button["y"] < menu["y"] + menu["height"]:
        yield "the way back covers the menu of a narrow screen"
    page.locator(".jp-CodeCell .cm-content").first.click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text("while True: print('just typed' * 1000)")
    page.keyboard.press("Shift+Enter")
    time.sleep(FEW_SECONDS / 1000)
    page.close()
    page = context.new_page()
    open_notebook(page, address, notebook)
    if "while True: print" not in page.evaluate(f"{NOTEBOOK}.content.model.toString()"):
        yield "a loop that prints lost what was just typed"
    context.close()


def renaming(browser, address, notebook):
    """Rename a notebook, reload it, and come back by the front page. Give what went wrong."""
    context = browser.new_context(viewport={"width": 360, "height": 700})
    page = context.new_page()
    page.on("dialog", lambda dialog: dialog.accept())
    open_notebook(page, address, notebook)
    run_cell(page, 1, "'my own work'")
    page.evaluate(f"{NOTEBOOK}.context.rename('Zoë & <b>.ipynb')")
    page.wait_for_timeout(FEW_SECONDS)
    page.evaluate("document.querySelector('#no-python').hidden = false")
    banner = page.locator("#no-python").bounding_box()
    if banner["x"] + banner["width"] > 360:
        yield "the banner about Python is wider than a phone"
    page.reload()
    wait_for_python(page)
    page.get_by_text("All notebooks").click()
    page.locator("#own-copies").get_by_text("Zoë & <b>.ipynb").wait_for()
    page.locator("li a").first.click()
    wait_for_python(page)
    if "my own work" not in page.evaluate(f"{NOTEBOOK}.content.model.toString()"):
        yield "the front page opened a blank copy of a notebook that was renamed"
    context.close()


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def main(work, is_offline):
    site = work / "www" / "course"  # Under a path, as on GitHub Pages.
    runtime = {"JUPYTERLITE_PYODIDE_URL": offline_pyodide(work)} if is_offline else {}
    command = [sys.executable, "-m", "bowling", "course", site, "--site"]
    subprocess.run(command, env=os.environ | runtime, check=True)
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=site.parent))
    Thread(target=server.serve_forever, daemon=True).start()
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        notebooks = sorted((site / "files").glob("*.ipynb"))
        address = f"http://127.0.0.1:{server.server_port}/course"
        problems = list(come_back(browser.new_page(), address, [*notebooks[:2], notebooks[0]]))
        problems += endless_printing(browser, address, notebooks[0])
        problems += renaming(browser, address, notebooks[0])
        print("return visits:", *problems or ["fine"], sep="\n  ")
        failures = len(problems)
        for notebook in notebooks:
            page, start = browser.new_page(), time.monotonic()
            problems = list(work_through(page, address, notebook))
            page.close()
            print(f"{notebook.name}: {time.monotonic() - start:.0f} s", *problems, sep="\n  ")
            failures += len(problems) if not is_offline else len(unexplained(problems))
    return 1 if failures else 0


def unexplained(problems):
    """A cell that lacks a package also leaves later cells without the names that it defines."""
    missing = [one for one in problems if re.search("ModuleNotFound.*(matplotlib|pandas)", one)]
    return [one for one in problems if one not in missing and not (missing and "NameError" in one)]


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        sys.exit(main(Path(temporary), "--offline" in sys.argv))
