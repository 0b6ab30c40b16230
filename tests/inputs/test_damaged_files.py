"""Whatever has happened to a file, it is read or refused by name."""

import random

import pytest
from fuzzing import SCALE, damaged
from readers import SAMPLES

from indonet import IndoNetError


@pytest.mark.parametrize("reader", SAMPLES)
def test_a_damaged_file_is_read_or_refused(tmp_path, reader):
    sample, chance = SAMPLES[reader], random.Random(reader)
    path, outcomes = tmp_path / sample.name, set()
    for _ in range(25 * SCALE):
        path.write_bytes(damaged(sample.text, chance).encode())
        try:
            outcomes.add(repr(sample.read(path)))
        except IndoNetError as error:
            assert sample.name in str(error)
            outcomes.add(error.code)
    assert len(outcomes) > 1


@pytest.mark.parametrize("value", ["[" * 5000, "9" * 5000], ids=["deep", "long"])
def test_toml_that_python_cannot_hold(tmp_path, value):
    (tmp_path / "ours.toml").write_text(f"a = {value}")
    with pytest.raises(IndoNetError, match="not a catalogue"):
        SAMPLES["catalogue"].read(tmp_path / "ours.toml")


def test_an_encoding_whose_name_is_longer_than_a_chunk(tmp_path):
    (tmp_path / "a.xml").write_text(f'<?xml version="1.0" encoding="{"x" * 40_000}"?><LexicalResource/>')
    with pytest.raises(IndoNetError, match="save the file as UTF-8"):
        SAMPLES["wn-lmf"].read(tmp_path / "a.xml")
