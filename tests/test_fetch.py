import gzip
import hashlib
import io
import json
import socket
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

import indonet
from indonet import BadFile, BadInput
from indonet.fetching import download, fetch, read_catalogue

HINDI = "2349\tपेड़\t\tnoun\n".encode()
MARATHI = "2349\tझाड\t\tnoun\n".encode()


class Handler(BaseHTTPRequestHandler):
    """Gives a path's answers in turn, and then repeats the last: bytes, a status, a redirect or `cut`."""

    def do_GET(self):
        self.server.asked.append(self.path)
        answers = self.server.answers.get(self.path, [404])
        answer = answers.pop(0) if len(answers) > 1 else answers[0]
        body = answer if isinstance(answer, bytes) else b"2349\t" if answer == "cut" else b""
        redirect = isinstance(answer, str) and answer.startswith("/")
        self.send_response(302 if redirect else answer if isinstance(answer, int) else 200)
        if redirect:
            self.send_header("Location", answer)
        self.send_header("Content-Length", str(len(body) + 50 * (answer == "cut")))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setattr(download, "FIRST_PAUSE_SECONDS", 0)
    monkeypatch.setenv("no_proxy", "*")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.asked, server.answers = [], {"/all.hindi": [HINDI], "/all.marathi": [MARATHI]}
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def dead_address():
    """A port that is ours, and on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture
def catalogue(site, tmp_path):
    def write(hindi='{ url = "all.hindi" }', more=""):
        path = tmp_path / "catalogue.toml"
        path.write_text(
            f'[[source]]\nname = "hi"\nlicence = "Own terms"\nnoncommercial = true\nbase = "{site.url}/"\n'
            f"files = [{hindi}]\n"
            f'[[source]]\nname = "mr"\nfiles = [{{ url = "{site.url}/all.marathi" }}]\n{more}'
        )
        return path

    return write


def cached_files(report):
    return sorted(path.name for path in Path(report.folder).rglob("*") if path.is_file())


def test_sources_are_downloaded_loaded_and_cached(site, catalogue):
    site.answers |= {"/get?id=1": ["/moved"], "/moved": [gzip.compress(HINDI)]}
    path, shares = catalogue('{ url = "get?id=1", name = "all.hindi.gz" }'), []
    report = fetch(catalogue=path, progress=lambda _, share: shares.append(share))
    assert (report.downloaded, report.failures) == (["hi/all.hindi.gz", "mr/all.marathi"], [])
    assert shares == sorted(shares) and 0.5 < shares[-1] <= 1
    with indonet.open() as kb:
        assert kb.translate("झाड", "mr", "hi")[0].lemma == "पेड़"
    site.asked.clear()
    assert (len(fetch(catalogue=path, load=False).cached), site.asked) == (2, [])
    assert fetch("mr", catalogue=path, load=False, refresh=True).downloaded == ["mr/all.marathi"]


@pytest.mark.parametrize("name", ["terms.csv", "terms.zip"])
def test_a_file_that_states_no_licence_takes_its_catalogues(site, catalogue, name):
    terms, packed = "English,Hindi\nsolar cell,सौर सेल\n".encode(), io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("terms.csv", terms)
    site.answers |= {"/terms.csv": [terms], "/terms.zip": [packed.getvalue()]}
    fetch(catalogue=catalogue(f'{{ url = "{name}" }}, {{ url = "all.hindi" }}'))
    with indonet.open() as kb:
        terms_of = {source.id: (source.licence, source.noncommercial) for source in kb.sources()}
    assert terms_of["glossary-terms"] == ("Own terms", True)
    assert terms_of["iwn-hi"] == ("free for non-commercial use", True)


def test_a_cached_file_is_not_taken_for_another_address(site, catalogue):
    fetch("hi", catalogue=catalogue(), load=False)
    site.answers["/v2/all.hindi"] = [HINDI]
    assert fetch("hi", catalogue=catalogue('{ url = "v2/all.hindi" }'), load=False).downloaded


def test_passing_faults_are_retried(site, catalogue):
    site.answers["/all.hindi"] = [503, "cut", HINDI]
    report = fetch("hi", catalogue=catalogue(), load=False)
    assert Path(report.folder, "hi", "all.hindi").read_bytes() == HINDI


@pytest.mark.parametrize(
    ("answer", "cause", "attempts"),
    [
        (404, "404 Not Found", 1),
        (500, "500", download.ATTEMPTS),
        ("cut", "complete message body", download.ATTEMPTS),
        (b"<html>Please sign in</html>\n", "no row can be used", 1),
    ],
)
def test_one_bad_source_does_not_stop_the_rest_and_leaves_no_file(site, catalogue, answer, cause, attempts):
    site.answers["/all.hindi"] = [answer]
    report = fetch(catalogue=catalogue())
    [failure] = report.failures
    assert (failure.source, list(report.load.loaded)) == ("hi", ["iwn-mr"])
    assert cause in failure.reason
    assert site.asked.count("/all.hindi") == attempts
    assert [name for name in cached_files(report) if not name.endswith(".url")] == ["all.marathi"]


def test_a_dead_host_is_given_up_on(catalogue, dead_address):
    files = ", ".join(f'{{ url = "{dead_address}/{name}" }}' for name in "abc")
    report = fetch(catalogue=catalogue(files), load=False)
    assert ["cannot connect" in failure.reason for failure in report.failures] == [True] * 3
    assert report.downloaded == ["mr/all.marathi"]


def test_checksums_guard_the_download_and_the_cache(site, catalogue):
    path = catalogue(f'{{ url = "all.hindi", sha256 = "{hashlib.sha256(HINDI).hexdigest()}" }}')
    site.answers["/all.hindi"] = [MARATHI, HINDI]
    report = fetch("hi", catalogue=path)
    assert ("SHA-256" in report.failures[0].reason, report.load, cached_files(report)) == (True, None, [])
    fetch("hi", catalogue=path, load=False)
    Path(report.folder, "hi", "all.hindi").write_bytes(MARATHI)
    assert fetch("hi", catalogue=path, load=False).downloaded == ["hi/all.hindi"]


def test_a_mirror_has_the_layout_of_the_cache(site, catalogue):
    site.answers = {"/copy/hi/all.hindi": [HINDI]}
    assert fetch("hi", catalogue=catalogue(), mirror=f"{site.url}/copy/", load=False).failures == []
    assert site.asked == ["/copy/hi/all.hindi"]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ('{ url = "a", name = "../a" }', "cannot be the name"),
        ('{ url = "a/%2e%2e%2fb" }', "cannot be the name"),
        ('{ url = "file:///a" }', "not an http"),
        ('{ url = "a", sha256 = "12" }', "sha256"),
        ('{ url = "a", sha = "" }', "unknown field"),
        ('{ url = "a" }, { url = "b/a" }', "used twice"),
        ("{ url", "line 6"),
    ],
)
def test_a_bad_catalogue_is_refused_before_any_request(site, catalogue, files, cause):
    with pytest.raises(BadFile, match=cause):
        fetch(catalogue=catalogue(files))
    assert site.asked == []


def test_only_default_or_named_sources_are_fetched(site, catalogue):
    path = catalogue(more="default = false\n")
    assert fetch(catalogue=path, load=False).downloaded == ["hi/all.hindi"]
    with pytest.raises(BadInput, match="it has hi, mr"):
        fetch("ta", catalogue=path)


def test_the_command_shows_licences_and_tells_failure_by_its_status(cli, site, catalogue, tmp_path):
    options = "--catalogue", catalogue(), "--db", tmp_path / "kb.db"
    assert "Own terms (NON-COMMERCIAL)" in cli("fetch", "--list", *options).stdout
    assert site.asked == []
    site.answers["/all.marathi"] = [404]
    some = cli("fetch", *options)
    assert (some.exit_code, "iwn-hi" in some.stdout) == (1, True)
    assert "NON-COMMERCIAL" in some.stderr and "Could not get mr" in some.stderr
    assert cli("fetch", "mr", *options).exit_code == 2
    whole = cli("fetch", "hi", "--json", *options)
    assert (whole.exit_code, json.loads(whole.stdout)["load"]["concepts"]) == (0, 1)


def test_the_built_in_catalogue_is_https_and_marks_indowordnet():
    entries = {entry.name: entry for entry in read_catalogue()}
    assert all(file.url.startswith("https://") for entry in entries.values() for file in entry.files)
    assert all(entry.noncommercial for name, entry in entries.items() if name.startswith(("iwn", "indo")))
    assert entries["indowordnet"].files[0].name == "iwn_data.tar.gz"


def test_the_built_in_checksums_are_those_of_the_real_files(shared_data):
    files = (path for path in (shared_data / "sources").rglob("*") if path.is_file())
    real = {path.name: path for path in files}
    pinned = [file for entry in read_catalogue() for file in entry.files if file.sha256]
    assert pinned and all(download.is_cached(file, real[file.name]) for file in pinned)
