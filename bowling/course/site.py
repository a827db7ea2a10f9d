"""The course as a static JupyterLite site, with the installed package as a wheel inside it."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterable, Mapping
from html import escape
from importlib.metadata import distribution, version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from bowling.course.handout import notebooks, write_whole

SAVE_EVERY = 2  # Seconds. JupyterLite's own choice is two minutes.
TO_THE_TOP = "../../../../"  # From the kernel's own folder, so the site can live at any address.

# JupyterLite looks for the element "jupyter-config-data" in the front page, so it must stay.
FRONT_PAGE = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Functional Python with bowling</title>
<script id="jupyter-config-data" type="application/json" data-jupyter-lite-root=".">{{}}</script>
<body style="font:17px/1.5 sans-serif;max-width:42em;margin:2em auto;padding:0 1em">
<h1>Functional Python with bowling</h1>
<p>A course on recursion, functional style and property-based testing. It runs in your browser,
so there is nothing to install.</p>
<p><strong>Start with {first}.</strong> Click on a cell, and press Shift+Enter to run it.
The first cell takes a while, because your browser must fetch Python.</p>
<h2>The notebooks, in order</h2>
<ul style="list-style:none;padding:0;columns:18em">{items}</ul>
{script}<h2>Your work, and how to hand it in</h2>
<p>Your work is saved every few seconds, but only in this browser on this computer. A private window
forgets it. To hand in a notebook or to keep a copy, open it and choose <em>File &gt; Download</em>.
Give that file to your teacher.</p>
<h2>If Python hangs</h2>
<p>A cell that shows <code>[*]</code> for minutes may be in an endless loop. The Stop button does
not work in a browser. <strong>Reload the page</strong>, mend the loop, and run the cells again from
the top. Your answers will still be there. <code>check</code> and <code>trace</code> stop an endless
loop by themselves.</p>
</body>
</html>
"""

# A student may rename a notebook, and the site's own blank copy then comes back under the old name.
# So we look in the browser's store for notebooks with other names, and know each by its title.
OWN_COPIES = """<ul id="own-copies"></ul>
<script type="module">
const done = request => new Promise(give => request.onsuccess = () => give(request.result));
const name = `JupyterLite Storage - ${new URL(".", location).pathname}`;
if ((await indexedDB.databases()).some(store => store.name === name)) {
  const store = await done(indexedDB.open(name));
  const files = await done(store.transaction("files").objectStore("files").getAll());
  store.close();
  const links = [...document.querySelectorAll("a[href*='?path=']")];
  const pathOf = link => new URL(link.href).searchParams.get("path");
  const given = links.map(pathOf), saved = files.map(file => file.path);
  const copies = files.filter(file => file.type === "notebook" && !given.includes(file.path));
  for (const copy of copies.sort((a, b) => a.last_modified.localeCompare(b.last_modified))) {
    const href = `notebooks/index.html?path=${encodeURIComponent(copy.path)}`;
    const title = [copy.content?.cells?.[0]?.source].flat().join("").split("\\n")[0];
    links.forEach((link, n) => {
      if (title === `# ${link.textContent}` && !saved.includes(given[n])) link.href = href;
    });
    const own = Object.assign(document.createElement("a"), {href, textContent: copy.path});
    const item = document.createElement("li");
    item.append("Your own copy: ", own);
    document.querySelector("#own-copies").append(item);
  }
}
</script>
"""
WARNING = """<div id="no-python" role="alert" hidden style="position:fixed;z-index:9999;bottom:0;
width:100%;box-sizing:border-box;overflow-wrap:anywhere;padding:1em;font:17px sans-serif;
color:black;background:#ffd8a8">
Python could not be fetched, so no cell will run. Check your connection, and reload the page.
If that does not help, tell your teacher that this address may be blocked: <code></code></div>
<script type="module">
const site = (await (await fetch("../jupyter-lite.json")).json())["jupyter-config-data"];
const own = site.litePluginSettings["KERNEL"].pyodideUrl;
const python = new URL(own ?? "PYODIDE/pyodide.mjs", new URL("..", location));
const parts = [python, "pyodide.asm.wasm", "pyodide-lock.json"].map(one => new URL(one, python));
const answers = await Promise.allSettled(parts.map(part => fetch(part, {method: "HEAD"})));
document.querySelector("#no-python code").textContent = python.origin;
document.querySelector("#no-python").hidden = answers.every(answer => answer.value?.ok);
</script>
"""
WAY_BACK = """<style>
#way-back { position:fixed; z-index:999; right:72px; top:4px; padding:2px 10px;
  font:14px sans-serif; color:black; background:#d0ebff; border-radius:4px }
@media (max-width:760px) { #way-back { top:auto; bottom:8px; right:20px } } /* Off the menu. */
</style>
<a id="way-back" href="../index.html">&larr; All notebooks</a>
"""
# On a slow machine a save may begin before the last one has ended. It would take that one's file
# for somebody else's change, and show the dialog "File Changed". So each save waits for its turn.
# A cell waits for a save too, since an endless loop that prints would leave no time for one.
SAVING = """<script>
setInterval(() => {
  const file = window.jupyterapp?.shell.currentWidget?.context;
  if (!file || file.latestSave) return;
  const save = file.save.bind(file);
  file.latestSave = Promise.resolve();
  file.save = () => (file.latestSave = file.latestSave.then(save, save));
  const commands = jupyterapp.commands, execute = commands.execute.bind(commands);
  commands.execute = async (name, given) => {
    const runsACell = /^(notebook|runmenu):.*run/.test(name);
    if (runsACell && file.model.dirty) await file.save().catch(() => {});
    return execute(name, given);
  };
}, 200);
</script>
"""
# After a rename, the page gives itself an address that only a Jupyter server could answer.
ADDRESS = """<script>
const page = location.pathname;
setInterval(() => {
  const path = window.jupyterapp?.shell.currentWidget?.context?.path;
  const address = `${page}?path=${encodeURIComponent(path)}`;
  if (!path || location.pathname + location.search === address) return;
  history.replaceState({}, "", address);
}, 200);
</script>
"""
KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel"
FOR_PYODIDE = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]
PACKAGE = Path(__file__).parents[1]


def front_page(notebooks: Mapping[str, str]) -> str:
    """Each link opens a page with just its notebook. The Lab would bring back its old tabs."""
    links = [
        f'<a href="notebooks/index.html?path={name}">{escape(title_of(text))}</a>'
        for name, text in notebooks.items()
    ]
    items = "".join(f"<li>{one}</li>" for one in links)
    return FRONT_PAGE.format(first=links[0], items=items, script=OWN_COPIES)


def title_of(notebook: str) -> str:
    first_cell = "".join(json.loads(notebook)["cells"][0]["source"])
    return first_cell.splitlines()[0].removeprefix("# ")


def with_our_parts(page: str, pyodide_folder: str) -> str:
    """By itself, JupyterLite says nothing when it cannot fetch Python."""
    warning = WARNING.replace("KERNEL", KERNEL).replace("PYODIDE", pyodide_folder)
    return page.replace("</body>", f"{warning}{WAY_BACK}{SAVING}</body>")


def settings(wheels: Iterable[str]) -> dict[str, Any]:
    """`%load_ext bowling` does not make Pyodide fetch a package, so all are loaded at the start."""
    packages = ["micropip", *(f"{TO_THE_TOP}wheels/{wheel}" for wheel in wheels)]
    saving = {"autosaveInterval": SAVE_EVERY}
    return {
        "jupyter-config-data": {
            "exposeAppInBrowser": True,  # As `jupyterapp`, for our own script.
            "litePluginSettings": {KERNEL: {"loadPyodideOptions": {"packages": packages}}},
            "settingsOverrides": {"@jupyterlab/docmanager-extension:plugin": saving},
        }
    }


def for_the_browser(text: str) -> str:
    """A saved output may be a list of lines. JupyterLite would show a comma before each line."""
    notebook = json.loads(text)
    for output in (one for cell in notebook["cells"] for one in cell.get("outputs", ())):
        if "text" in output:
            output["text"] = "".join(output["text"])
        if "data" in output:
            output["data"] = {kind: "".join(lines) for kind, lines in output["data"].items()}
    return json.dumps(notebook, indent=1, ensure_ascii=False)


def build_site(folder: Path, notebooks: Mapping[str, str]) -> None:
    """Raises `CalledProcessError` if a tool fails."""
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with TemporaryDirectory() as work:
            build(folder.resolve(), Path(work), notebooks)
    except BaseException:  # Half a site would look like a whole one.
        shutil.rmtree(folder, ignore_errors=True)
        raise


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
    for app in (site / "notebooks", site / "lab"):
        page = (app / "index.html").read_text(encoding="utf-8")
        page = page.replace("</body>", f"{ADDRESS}</body>") if app.name == "notebooks" else page
        write_whole(app, {"index.html": with_our_parts(page, PYODIDE_CDN_URL)})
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
