"""Run lessons as JupyterLite's kernel does, on one folder of packages, and count their figures.

python -I -S as_in_jupyterlite.py PACKAGES NOTEBOOK...
"""

import json
import os
import sys
import threading
from pathlib import Path


def refuse(_):
    raise RuntimeError("can't start new thread")


def figures_in(lesson, shell):
    from IPython.utils.capture import capture_output

    shell.reset()
    figures = 0
    for cell in json.loads(lesson.read_bytes())["cells"]:
        if cell["cell_type"] == "code":
            with capture_output() as shown:
                result = shell.run_cell("".join(cell["source"]))
            assert result.success, f"{lesson.name}\n{cell['source']}\n{shown.stdout}"
            assert "Traceback" not in shown.stdout + shown.stderr, f"{lesson.name}\n{shown.stdout}"
            figures += sum("image/png" in output.data for output in shown.outputs)
    return figures


if __name__ == "__main__":
    packages, *lessons = sys.argv[1:]
    sys.path.append(packages)
    os.environ["MPLBACKEND"] = "module://matplotlib_inline.backend_inline"
    os.environ["IPYTHONDIR"] = "ipython"

    import matplotlib.font_manager  # noqa: F401 - outside a browser, it lists fonts in a thread
    from IPython.core.interactiveshell import InteractiveShell
    from traitlets.config import Config

    threading.Thread.start = refuse
    InteractiveShell.enable_gui = lambda *_: None
    shell = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    print(json.dumps({Path(name).stem: figures_in(Path(name), shell) for name in lessons}))
