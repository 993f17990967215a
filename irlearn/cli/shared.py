"""What several commands use."""

import argparse
import os
from pathlib import Path
from typing import TypeAlias

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def path(word: str) -> Path:
    return Path(os.path.expanduser(word))  # noqa: PTH111 - "~x" may be a name


def write_if_new(target: Path, content: bytes) -> bool:
    """Write a file unless its name is taken, and say whether it was written."""
    try:
        file = target.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except BaseException:
        target.unlink()  # Half a file would be kept next time, as if it were the user's.
        raise
    return True
