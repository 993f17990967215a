import pytest


@pytest.fixture
def saved(tmp_path):
    """Saves text or bytes, exactly as given, and returns the path."""

    def save(content, name="file.txt"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save
