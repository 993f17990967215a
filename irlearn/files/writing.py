"""Writing qrels and runs as TREC files, or as JSON."""

import gzip
import json
import os
import re
import shutil
import sys
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from itertools import count, islice
from os import PathLike
from pathlib import Path
from typing import Any

from irlearn.errors import InputError, shown, warn
from irlearn.measures.subtopics import SubtopicGrade

from .files import as_path, read_chunks, read_text
from .qrels import Qrels, read_qrels
from .run import read_run
from .sources import Source

_SPLITS = re.compile(r"[\s\ufeff]")
_MISREAD_START = re.compile(r"""#|\{["'}]|\[[\[\]{"]""")  # as a comment, or as JSON


def write_qrels(qrels: Source, path: str | PathLike[str]) -> None:
    """Write judgments as a TREC file: `query 0 document grade`, or with subtopics in place of 0.

    A name that ends in .json gives JSON, and a further .gz compresses either. A file that holds
    anything which the new one lacks is first copied to NAME.1.bak, with a warning.
    """
    target, judgments = as_path(path), read_qrels(qrels)
    by_subtopic = _by_subtopic(judgments)
    if _is_json(target):
        data: Any = by_subtopic or {**judgments}
        return _write(
            _as_json(data), target, lambda: _is_within(json.loads(read_text(target)), data)
        )
    check_ids_fit_trec(judgments)
    check_ids_fit_trec(by_subtopic, "subtopic")
    lines = [
        f"{query} {subtopic} {id_} {grade}\n"
        for query in judgments
        for subtopic, grades in by_subtopic.get(query, {"0": judgments[query]}).items()
        for id_, grade in grades.items()
    ]
    _write(lines, target, lambda: _words(read_text(target).split("\n")) <= _words(lines))
    if any(grade % 1 for *_, grade in judgments._rows()):
        warn(f"{target} holds fractional grades. irlearn reads them, but trec_eval does not.")


def write_run(run: Source, path: str | PathLike[str], *, tag: str = "irlearn") -> None:
    """Write rankings as a TREC file: `query Q0 document rank score tag`, with exact scores.

    A name that ends in .json gives JSON, and a further .gz compresses either. An earlier run with
    the same tag is replaced. Any other file is first copied to NAME.1.bak, with a warning.
    """
    if not isinstance(tag, str) or tag.split() != [tag] or not tag.isprintable():
        raise InputError(f"tag={shown(tag)} must be one word, such as 'bm25'.")
    target, rankings = as_path(path), read_run(run)
    if _is_json(target):
        return _write(_as_json(dict(rankings)), target, lambda: _is_json_run(target))
    check_ids_fit_trec(rankings)
    lines = (f"{q} Q0 {id_} {rank} {score} {tag}\n" for q, id_, rank, score in rankings._rows())
    _write(lines, target, lambda: _is_run_of(tag, target))


def _by_subtopic(qrels: Qrels) -> Mapping[str, Mapping[str, Mapping[str, float]]]:
    """{query: {subtopic: {document: grade}}}, or nothing. A copy knows only the highest grades."""
    if qrels._by_subtopic or not any(type(row[-1]) is SubtopicGrade for row in qrels._rows()):
        return qrels._by_subtopic
    nested: dict[str, dict[str, dict[str, float]]] = {}
    for query, document, _, grade in qrels._rows():
        for subtopic in sorted(getattr(grade, "subtopics", ())) or ["0"]:
            nested.setdefault(query, {}).setdefault(subtopic, {})[document] = grade
    return nested


def _words(lines: Iterable[str]) -> set[str]:
    return {" ".join(line.split()) for line in lines} - {""}


def _is_within(old: Any, new: Any) -> bool:
    if isinstance(old, dict) and isinstance(new, Mapping):
        return all(key in new and _is_within(entry, new[key]) for key, entry in old.items())
    return bool(old == new)


def _is_json_run(path: Path) -> bool:
    """As `write_run` leaves one: floats, highest first. Grades are integers, in any order."""
    old = json.loads(read_text(path))
    if not isinstance(old, dict) or not all(isinstance(entry, dict) for entry in old.values()):
        return False
    lists = [list(entry.values()) for entry in old.values()]
    floats = all(type(score) is float for scores in lists for score in scores)
    return floats and all(scores == sorted(scores, reverse=True) for scores in lists)


def _is_run_of(tag: str, path: Path) -> bool:
    """Whether every line ends with the tag, and the first is a line of a TREC run."""
    ending, rest, first = f" {tag}\n".encode(), b"", b""
    for chunk in read_chunks(path):
        lines, line_end, rest = (rest + chunk).rpartition(b"\n")
        lines += line_end
        first = first or lines.partition(b"\n")[0]
        if first.split()[1::4] != [b"Q0", tag.encode()] or lines.count(b"\n") > lines.count(ending):
            return False
    return not rest


def _is_json(path: Path) -> bool:
    name = path.name.lower().removesuffix(".gz")
    if name.endswith((".csv", ".xlsx", ".jsonl")):
        raise InputError(
            f"Cannot write {path}: the formats are TREC (any other name, such as .txt) and JSON. "
            "For a spreadsheet, use .to_pandas() on what read_qrels or read_run gives."
        )
    return name.endswith(".json")


def _as_json(data: Mapping[str, Any]) -> list[str]:
    return [json.dumps(data, ensure_ascii=False), "\n"]


def check_ids_fit_trec(data: Mapping[str, Collection[str]], inner: str = "document") -> None:
    for query, entries in data.items():
        if _SPLITS.search(query) or _MISREAD_START.match(query):
            role, id_ = "query", query
        elif _SPLITS.search("".join(entries)):
            role, id_ = inner, next(filter(_SPLITS.search, entries))
        else:
            continue
        raise InputError(
            f"The {role} id {shown(id_)} would not read back from a TREC file, where spaces "
            "separate fields and # starts a comment. Change the id, or write a .json file."
        )


def _write(lines: Iterable[str], path: Path, nothing_is_lost: Callable[[], bool]) -> None:
    remaining, copy = iter(lines), None
    with replacing(path) as file:
        while text := "".join(islice(remaining, 10_000)):
            file.write(text.encode())
        if path.exists() and path.stat().st_size:
            try:
                needs_copy = not nothing_is_lost()
            except (ValueError, RecursionError):  # it cannot be read, so it may hold anything
                needs_copy = True
            copy = _keep_a_copy(path) if needs_copy else None
    if copy:
        warn(f"{path} held something that the new file does not. The old file is kept as {copy}.")


def _keep_a_copy(path: Path) -> Path:
    copies = (path.with_name(f"{path.name}.{number}.bak") for number in count(1))
    copy = next(each for each in copies if not os.path.lexists(each))
    shutil.copy2(path, copy)
    return copy


@contextmanager
def replacing(path: Path) -> Iterator[Any]:
    """A file that takes the path's place only when it is complete, so a failure loses nothing."""
    target = path.resolve()
    draft = target.parent / f".irlearn-{os.urandom(8).hex()}"
    try:
        if target.exists() and not target.is_file():
            raise InputError(f"Cannot write {path}: it is not a file. Pass a file's name.")
        if target.exists() and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
            raise InputError(f"Cannot write {path}: it is read-only. Choose another name.")
        remove_dead_drafts(target.parent)
        with draft.open("xb") as file:
            _claim(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            packed = path.suffix.lower() == ".gz"
            with gzip.GzipFile("", "wb", 6, file, mtime=0) if packed else nullcontext(file) as out:
                yield out
            file.flush()
            os.fsync(file.fileno())  # or a power cut could leave an empty file in its place
            if sys.platform == "win32":  # which cannot rename an open file
                file.close()
            draft.replace(target)
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror}. Choose a folder that exists and is writable."
        ) from None
    finally:
        if draft.exists():
            draft.unlink()


def remove_dead_drafts(folder: Path) -> None:
    """Remove what killed writers left behind. The system ends a writer's claim when it dies."""
    with suppress(OSError):
        for draft in folder.glob(".irlearn-" + "[0-9a-f]" * 16):
            with suppress(OSError):
                status = draft.stat()
                age = time.time() - status.st_mtime
                with draft.open("r+b") as file:
                    # A new, empty draft may be just about to be claimed.
                    is_dead = (status.st_size or age > 60) and _claim(file.fileno())
                if is_dead or age > 24 * 3600:  # where there are no claims, only age can tell
                    draft.unlink()


def _claim(descriptor: int) -> bool:
    """Whether the open file is now ours alone, until it is closed."""
    with suppress(ImportError, OSError):
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return True
    return False
