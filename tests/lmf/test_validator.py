import gzip
import json
import zipfile
from pathlib import Path

import pytest

from indonet import lmf
from indonet.lmf.validation.codes import CODES

FIXTURES = Path(__file__).parent / "fixtures"


def test_codes_fixtures_and_manual_agree():
    assert {path.stem for path in FIXTURES.iterdir()} == CODES.keys()
    manual = (Path(__file__).parents[2] / "docs" / "validation.md").read_text(encoding="utf-8")
    assert [name for name, code in CODES.items() if f"| `{name}` | {code.severity} |" not in manual] == []


@pytest.mark.parametrize("code", CODES)
def test_each_fixture_trips_its_code(code):
    path = FIXTURES / f"{code}.xml"
    report = lmf.validate(path)
    (finding,) = [found for found in report.findings if found.code == code]
    assert report.valid == (finding.severity == "warning")
    text = path.read_text(encoding="utf-8")
    if "<!-- here -->" in text:
        assert "<!-- here -->" in text.split("\n")[finding.line - 1]
        assert report.counts.keys() - {"unusual-header"} <= {code}


def test_a_sound_file_has_only_its_borrowed_synset_to_report(orchard, saved):
    report = lmf.validate(saved(orchard))
    assert (report.dialect, report.valid, report.counts) == (
        "WN-LMF 1.4",
        True,
        {"cross-lexicon-reference": 1},
    )


@pytest.mark.parametrize("type", ["hypernym", "hyponym", "instance_hypernym"])
@pytest.mark.parametrize("length", [2, 3, 3000])
def test_cycles_of_any_length(saved, type, length):
    ring = "".join(
        f'<Synset id="r{n}" ili=""><SynsetRelation relType="{type}" target="r{(n + 1) % length}"/></Synset>\n'
        for n in range(length)
    )
    text = (FIXTURES / "empty-synset.xml").read_text().replace("</Lexicon>", ring + "</Lexicon>")
    report = lmf.validate(saved(text), listed_per_code=2)
    assert (report.counts["relation-cycle"], report.counts["missing-reverse"]) == (1, length)
    assert sum(found.code == "missing-reverse" for found in report.findings) == 2


def test_a_declared_script_is_not_wrong(saved):
    text = (FIXTURES / "wrong-script.xml").read_text(encoding="utf-8")
    assert lmf.validate(saved(text.replace('"hi"', '"hi-Latn"'))).counts == {}
    assert lmf.validate(saved(text.replace('"Qy"', '"Qy" script="Latn"'))).counts == {}


def test_a_slip_of_the_pen_gets_a_hint():
    (finding,) = lmf.validate(FIXTURES / "unknown-element.xml").findings
    assert (finding.subject, "is Definition meant?" in finding.message) == ("c1", True)


@pytest.mark.parametrize("content", ["", "term,language\n", b"\x00\x01\xff", "<html><body/></html>"])
def test_a_file_of_another_kind_is_not_valid(saved, content):
    assert not lmf.validate(saved(content)).valid


def test_packed_files(orchard, saved, tmp_path):
    assert lmf.validate(saved(gzip.compress(orchard.encode()), "wordnet.xml.gz")).valid
    with zipfile.ZipFile(tmp_path / "release.zip", "w") as archive:
        archive.writestr("release/README", "Orchard words")
        archive.writestr("release/wordnet.xml", orchard)
    assert lmf.validate(tmp_path / "release.zip").valid


@pytest.mark.parametrize(("code", "status"), [("self-loop", 0), ("duplicate-id", 1), ("malformed-xml", 1)])
def test_the_command(cli, code, status):
    path = FIXTURES / f"{code}.xml"
    (finding,) = lmf.validate(path).findings
    plain, as_json = cli("validate", path), cli("validate", path, "--json")
    assert plain.exit_code == as_json.exit_code == status
    assert f"{path}:{finding.line}: {finding.message}" in plain.stdout
    assert finding.mend in plain.stdout
    assert json.loads(as_json.stdout)["counts"] == {code: 1}


def test_the_command_on_a_missing_file(cli, tmp_path):
    assert cli("validate", tmp_path / "absent.xml").exit_code == 2


def test_uploads(client):
    content = (FIXTURES / "duplicate-id.xml").read_bytes()
    raw = client.post("/v1/validate", content=content).json()
    form = client.post("/v1/validate", files={"file": ("../mine.xml.gz", gzip.compress(content))}).json()
    assert (raw["valid"], raw["counts"], raw["file"]) == (False, {"duplicate-id": 1}, "the upload")
    assert form == raw | {"file": "../mine.xml.gz"}


@pytest.mark.parametrize("name", ["mine.xml.gz", "mine.zip"])
def test_a_damaged_upload_goes_by_the_clients_name(client, name):
    answer = client.post("/v1/validate", params={"name": name}, content=b"not packed")
    assert answer.status_code == 400
    assert answer.json()["detail"].startswith(f"cannot read {name}:")
