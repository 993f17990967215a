"""The Cranfield collection, read through ir_datasets, with its grades the right way round."""

import hashlib
import urllib.request
from http.client import HTTPException
from pathlib import Path

from irlearn.errors import InputError

from .collection import Collection

# Cleverdon's code 1 is "a complete answer" and 4 is "of minimum interest". ir_datasets passes the
# codes through, with -1 for "of no interest".
GRADE_OF_CODE = {1: 4, 2: 3, 3: 2, 4: 1, -1: 0}

TIMEOUT = 15  # seconds of silence, after which an address is given up
MAX_BYTES = 2_000_000  # four times the archive


def load_cranfield(*, download: bool = True) -> Collection:
    """The Cranfield collection: 1,400 abstracts on aeronautics, and 225 queries.

    The result has `.documents` and `.queries`, each {id: text}, and `.qrels`. The authors of the
    papers made the judgments, for Cleverdon's study. Grades run from 0 (of no interest) to 4
    (a complete answer), which reverses the archive's own codes.

    The archive, half a megabyte, is kept in ir_datasets' folder. If it is not there it is
    downloaded, unless `download=False`; failing that, the error says where to put it.
    """
    import ir_datasets

    dataset = ir_datasets.load("cranfield")
    _ensure_archive(Path(dataset.docs_path(force=False)).with_name("cran.tar.gz"), download)
    qrels: dict[str, dict[str, int]] = {}
    for judgment in dataset.qrels_iter():
        qrels.setdefault(judgment.query_id, {})[judgment.doc_id] = GRADE_OF_CODE[judgment.relevance]
    return Collection(
        "Cranfield",
        # An abstract already begins with its title.
        {document.doc_id: " ".join(document.text.split()) for document in dataset.docs_iter()},
        {query.query_id: " ".join(query.text.split()) for query in dataset.queries_iter()},
        qrels,
    )


def _ensure_archive(archive: Path, download: bool) -> None:
    """Put the archive in place first, as ir_datasets would retry for minutes with no network."""
    import ir_datasets

    source = ir_datasets.util.DownloadConfig.contents()["cranfield"]["main"]
    url, checksum = source["url"], source["expected_md5"]
    remedy = f"Get cran.tar.gz from {url}, where ir_datasets gets it, and save it as {archive}"
    if archive.is_file():
        if _md5(archive.read_bytes()) != checksum:
            raise InputError(f"The Cranfield archive is damaged, or was unpacked. {remedy}")
        return
    if not download:
        raise InputError(f"The Cranfield archive is not on this computer. {remedy}")
    failures = []
    for address in url, f"https://mirror.ir-datasets.com/{checksum}":
        try:
            with urllib.request.urlopen(address, timeout=TIMEOUT) as response:
                content = response.read(MAX_BYTES)
        except (OSError, HTTPException) as error:
            failures.append(f"{address}: {error}")
            continue
        if _md5(content) == checksum:
            archive.parent.mkdir(parents=True, exist_ok=True)
            archive.write_bytes(content)
            return
        failures.append(f"{address}: something else came back, such as a network's sign-in page")
    raise InputError(
        "The Cranfield archive is not on this computer, and could not be downloaded "
        f"({'; '.join(failures)}). {remedy}"
    )


def _md5(content: bytes) -> str:
    return hashlib.md5(content, usedforsecurity=False).hexdigest()
