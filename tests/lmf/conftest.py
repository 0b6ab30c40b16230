from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def orchard():
    """A sound file that has every element of WN-LMF 1.4."""
    return (Path(__file__).parent / "orchard.xml").read_text(encoding="utf-8")


@pytest.fixture
def saved(tmp_path):
    def save(content, name="wordnet.xml"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture(scope="session")
def official_dtd(shared_data):
    from lxml import etree

    return lambda version: etree.DTD(str(shared_data / "schemas" / f"WN-LMF-{version}.dtd"))
