"""The site, built once for a test run and served under a prefix on loopback.

To try a few pages: python -m tests.site.serving FOLDER [LESSON...] [--lite]
"""

import argparse
import os
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from filelock import FileLock

from irlearn.cli.notebooks import lessons

PYODIDE = Path(__file__).resolve().parents[2] / "node_modules" / "pyodide"
PREFIX = "/courses/ir/"


class _UnderPrefix(SimpleHTTPRequestHandler):
    def send_head(self):
        if self.path.startswith(PREFIX):
            return super().send_head()
        return self.send_error(404)

    def translate_path(self, path):
        return super().translate_path(path.replace(PREFIX, "/", 1))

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


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    """The whole site. IRLEARN_SITE may name one that is already built."""
    if built := os.environ.get("IRLEARN_SITE"):
        return Path(built)
    building = pytest.importorskip("irlearn.web.build", reason="needs the `site` extra")
    if not PYODIDE.is_dir():
        pytest.skip("needs Pyodide in node_modules: see docs/web.md")
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "site"
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "index.html").exists():
            building.build(folder, lessons(), PYODIDE)
    return folder


@pytest.fixture(scope="session")
def site_url(site_folder):
    with serve(site_folder) as url:
        yield url


if __name__ == "__main__":
    from irlearn.web.build import build

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("lessons", nargs="*", help="such as 01_precision (default: all)")
    parser.add_argument("--lite", action="store_true", help="build JupyterLite too")
    asked = parser.parse_args()
    build(asked.folder, lessons(), PYODIDE, only=asked.lessons or None, lite=asked.lite)
