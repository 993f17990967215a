from pathlib import Path

import matplotlib
import pytest
from hypothesis import settings

SHARED = Path(__file__).resolve().parents[2] / "shared"

matplotlib.use("agg")
settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of public data beside the repository."""
    if not (SHARED / "data").is_dir():
        pytest.skip("needs the public data in ../shared, which a lone clone does not have")
    return SHARED
