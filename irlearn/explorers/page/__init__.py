"""The scripts and the style sheet that paint an explorer, in any host."""

from importlib.resources import files

_FOLDER = files(__name__)
_SHARED = ("link", "frame", "typed", "list", "missed", "tiles", "screen")
STYLE = (_FOLDER / "screen.css").read_text(encoding="utf-8")


def script(*skin: str) -> str:
    """One module: the shared scripts, and then any that fit them to a host."""
    names = [*(f"{name}.js" for name in _SHARED), *skin]
    scripts = [files("irlearn.display") / "elements.js", *(_FOLDER / name for name in names)]
    return "\n".join(each.read_text(encoding="utf-8") for each in scripts)
