import pytest

from indonet import loaders


@pytest.fixture
def read(tmp_path):
    """Writes one file and returns the one part that it gives."""

    def read_one(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        [part] = loaders.read([path]).parts
        return part

    return read_one


@pytest.fixture
def of():
    """The records of one class in some parts."""
    return lambda kind, *parts: [r for part in parts for r in part.records if isinstance(r, kind)]
