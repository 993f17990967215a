"""JupyterLite, in which a reader opens a lesson as a notebook.

Its kernel gets irlearn and the pure-Python packages from the site, packed from this installation.
micropip and compiled packages come from Pyodide's full distribution.
"""

import copy
import json
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Mapping
from importlib.metadata import Distribution, distribution
from pathlib import Path
from urllib.parse import quote

import nbformat
from jupyter_core.paths import jupyter_path
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from irlearn.errors import InputError

from .runtime import LOADER, copy_pyodide, full_distribution, installed_files

# irlearn imports these inside functions, where the kernel cannot see them in time to fetch them.
COMPILED = ["matplotlib", "numpy", "pandas"]
# irlearn requires these, but no lesson needs them as it stands.
LEFT_OUT = ["ir-datasets", "jupyterlab", "scipy"]
KERNEL = "@jupyterlite/pyodide-kernel-extension"
EXTENSIONS = [KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget", "irlearn"]
_IN_A_BROWSER = {"sys_platform": "emscripten", "platform_system": "Emscripten", "extra": ""}
# A bar above JupyterLab. On a phone, the file browser is closed, or it would hide the lesson.
_WAY_BACK = """
<style>
#main { top: 2.5rem; }
#course { display: block; padding: 0 1rem; font: 600 0.9rem/2.5rem system-ui, sans-serif;
  background: #1b62b5; color: #fff; text-decoration: none; }
</style>
<a id="course" href="../../index.html">← Back to the course</a>
<script type="module">
const isOpen = () => window.jupyterapp?.shell.currentWidget?.context;
while (!isOpen()) await new Promise((wake) => setTimeout(wake, 100));
if (innerWidth < 800) jupyterapp.shell.collapseLeft();
</script>
"""


def notebook_address(name: str) -> str:
    return f"lite/lab/index.html?path={quote(name)}.ipynb"


def write_lite(
    site: Path, notebooks: Mapping[str, nbformat.NotebookNode], pyodide: Path | None, scratch: Path
) -> None:
    lite = site / "lite"
    (scratch / "files").mkdir(parents=True)
    for name, notebook in notebooks.items():
        lesson = copy.deepcopy(notebook)
        lesson.metadata.kernelspec = {"name": "python", "display_name": "Python (Pyodide)"}
        # JupyterLite would join an output's lines with commas, so they are not split.
        text = nbformat.writes(lesson, split_lines=False)
        (scratch / "files" / f"{name}.ipynb").write_text(text, encoding="utf-8")
    for package in _needed():
        _pack(package, scratch / "wheels")
    # With its own micropip, a Pyodide starts the kernel even if no other origin can be reached.
    for wheel in pyodide.glob("micropip-*.whl") if pyodide else ():
        shutil.copy(wheel, scratch / "wheels")
    _configure(scratch, pyodide)
    command = [sys.executable, "-m", "jupyterlite_core", "build", f"--output-dir={lite}"]
    run = subprocess.run(command, cwd=scratch, capture_output=True, text=True, errors="replace")
    if run.returncode:
        raise InputError(f"JupyterLite could not be built. It said:\n{run.stderr[-2000:]}")
    shutil.move(scratch / "wheels", lite / "wheels")
    if pyodide:
        files = (file for file in pyodide.iterdir() if file.suffix not in (".map", ".html"))
        copy_pyodide(filter(Path.is_file, files), lite / "pyodide")
    page = lite / "lab" / "index.html"
    markup = page.read_text(encoding="utf-8")
    page.write_text(markup.replace("</body>", f"{_WAY_BACK}</body>"), encoding="utf-8")


def _configure(scratch: Path, pyodide: Path | None) -> None:
    # The kernel's worker reads these addresses, from extensions/<KERNEL>/static.
    wheels = sorted((scratch / "wheels").iterdir())
    packages = [f"../../../../wheels/{wheel.name}" for wheel in wheels] + COMPILED
    loading: dict[str, object] = {"packages": packages}
    kernel: dict[str, object] = {"loadPyodideOptions": loading}
    if pyodide:
        kernel["pyodideUrl"] = f"./pyodide/{LOADER}"
        if not any(pyodide.glob("matplotlib-*.whl")):
            loading["packageBaseUrl"] = full_distribution(pyodide)
    running = {
        "appName": "irlearn",
        "exposeAppInBrowser": True,
        "litePluginSettings": {f"{KERNEL}:kernel": kernel},
    }
    building = {
        "apps": ["lab"],
        "federated_extensions": [str(_extension(name)) for name in EXTENSIONS],
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
    }
    files = {
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": running},
        "jupyter_lite_config.json": {"LiteBuildConfig": building},
    }
    for name, settings in files.items():
        (scratch / name).write_text(json.dumps(settings), encoding="utf-8")


def _extension(name: str) -> Path:
    for folder in jupyter_path("labextensions", name):
        if Path(folder).is_dir():
            return Path(folder)
    raise InputError(f"The JupyterLab extension {name} is missing. Install irlearn again.")


def _needed() -> list[Distribution]:
    """irlearn, and the pure-Python packages that it and the kernel require in a browser."""
    found: dict[str, Distribution] = {}
    waiting = ["irlearn", "ipython"]
    while waiting:
        name = canonicalize_name(waiting.pop())
        if name not in [*found, *COMPILED, *LEFT_OUT]:
            found[name] = distribution(name)
            for requirement in map(Requirement, found[name].requires or []):
                if not requirement.marker or requirement.marker.evaluate(_IN_A_BROWSER):
                    waiting.append(requirement.name)
    return list(found.values())


def _pack(package: Distribution, folder: Path) -> None:
    """Make a wheel of an installed package. matplotlib finds its backend by the entry points."""
    name = canonicalize_name(package.name)
    folder.mkdir(exist_ok=True)
    wheel = folder / f"{name.replace('-', '_')}-{package.version}-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        for path, content in installed_files(name).items():
            if not path.startswith("irlearn/web/"):
                # An entry with no date keeps the wheel the same from one build to the next.
                archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED)
