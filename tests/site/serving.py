"""The site, built once for a test run and served under a prefix on loopback.

It is built as an instructor would: from the wheel, by the command, with notebooks of their own.
To keep one for many runs: python -m tests.site.serving FOLDER, then set IRLEARN_SITE=FOLDER.
Name some lessons after FOLDER for a quick build of those alone, with no JupyterLite.
"""

import json
import os
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from filelock import FileLock

from irlearn.cli.notebooks import lessons
from tests.site.teaching import write_folder

ROOT = Path(__file__).resolve().parents[2]
PYODIDE = ROOT / "node_modules" / "pyodide"
SITE = "teaching/public"  # within the folder of a build
PREFIX = "/courses/ir/"


class _UnderPrefix(SimpleHTTPRequestHandler):
    def send_head(self):
        if self.path.startswith(PREFIX):
            return super().send_head()
        return self.send_error(404)

    def translate_path(self, path):
        return super().translate_path(path.replace(PREFIX, "/", 1))

    def copyfile(self, source, target):
        with suppress(ConnectionError):  # the page was closed
            super().copyfile(source, target)

    def log_message(self, *_):
        pass


@contextmanager
def serve(folder):
    """Serve a folder, and give its address, which ends in a slash."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_UnderPrefix, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{PREFIX}"
        finally:
            server.shutdown()


def _run(*command, **options):
    ran = subprocess.run(
        [sys.executable, "-m", *command], capture_output=True, text=True, **options
    )
    assert ran.returncode == 0, ran.stderr
    return ran


def build_from_the_wheel(folder):
    """Build the site, and write down what the command said and which of their files it changed."""
    installed, theirs = folder / "installed", (folder / SITE).parent
    for old in installed, theirs:
        shutil.rmtree(old, ignore_errors=True)
        old.mkdir(parents=True)
    _run("hatchling", "build", "--target=wheel", f"--directory={installed}", cwd=ROOT)
    shutil.unpack_archive(next(installed.glob("*.whl")), installed, "zip")
    command = ["irlearn", "site", "public", f"--pyodide={PYODIDE}"]
    command += [f"--add={name}" for name in write_folder(theirs)]
    before = {path: path.read_bytes() for path in theirs.rglob("*") if path.is_file()}
    ran = _run(*command, cwd=theirs, env=os.environ | {"PYTHONPATH": str(installed)})
    files = {*before, *filter(Path.is_file, theirs.iterdir())}
    changed = [path.name for path in files if path.read_bytes() != before.get(path)]
    built = {"stdout": ran.stdout, "stderr": ran.stderr, "changed": changed}
    (folder / "built.json").write_text(json.dumps(built))


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    if built := os.environ.get("IRLEARN_SITE"):
        return Path(built).resolve() / SITE
    pytest.importorskip("irlearn.web.build", reason="needs the `site` extra")
    if not PYODIDE.is_dir():
        pytest.skip("needs Pyodide in node_modules: run `npm install`")
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "site"
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "built.json").exists():
            build_from_the_wheel(folder)
    return folder / SITE


@pytest.fixture(scope="session")
def site_url(site_folder):
    with serve(site_folder) as url:
        yield url


if __name__ == "__main__":
    from irlearn.web.build import build

    folder, only = Path(sys.argv[1]).resolve(), sys.argv[2:]
    if only:
        build(folder / SITE, lessons(), PYODIDE, only=only, lite=False)
    else:
        build_from_the_wheel(folder)
    print(folder / SITE)
