"""Real processes, killed or starved of disk: the last good state still opens."""

import random
import resource
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

import indonet
from indonet.review.users import Users

ROWS = 8000


def command(*arguments):
    return [sys.executable, "-m", "indonet", *map(str, arguments)]


@pytest.fixture
def nepali(tmp_path):
    path = tmp_path / "all.nepali"
    path.write_text("".join(f"{n}\tशब्द {n}\tअर्थ {n}\tnoun\n" for n in range(1, ROWS + 1)), encoding="utf-8")
    return path


def nepali_synsets(db):
    with indonet.open(db) as kb:
        assert kb.db.value("PRAGMA integrity_check") == "ok"
        assert kb.lookup("हरा पेड़")
        return getattr(kb.stats().languages.get("ne"), "synsets", 0)


@pytest.fixture
def edited_db(own_db):
    with indonet.open(own_db) as kb:
        kb.curation.add_expression("i105570", "hi", "हरा पेड़", author="first")
    return own_db


def test_a_killed_load_leaves_the_old_state_or_the_new(edited_db, nepali):
    chance, draft = random.Random(5), edited_db.with_name(f"{edited_db.name}.draft")
    for _ in range(3):
        draft.unlink(missing_ok=True)
        with subprocess.Popen(command("load", nepali, "--db", edited_db), stdout=subprocess.DEVNULL) as load:
            while load.poll() is None and not draft.exists():
                time.sleep(0.002)
            time.sleep(chance.uniform(0, 0.3))
            load.kill()
        assert nepali_synsets(edited_db) in (0, ROWS)
    indonet.load(nepali, edited_db)
    assert nepali_synsets(edited_db) == ROWS


def test_a_full_disk_is_a_clear_error_and_loses_nothing(edited_db, nepali, tmp_path):
    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    earlier = tmp_path / "export.xml"
    earlier.write_text("the earlier export")
    for arguments in (["load", nepali], ["export", "--format", "lmf", "-o", earlier]):
        failed = subprocess.run(
            command(*arguments, "--db", edited_db), preexec_fn=little_room, capture_output=True
        )
        assert (failed.returncode, failed.stderr[:13]) == (2, b"Error: cannot")
    assert (nepali_synsets(edited_db), earlier.read_text()) == (0, "the earlier export")
    assert not list(tmp_path.glob(".*"))


def test_several_workers_answer_through_a_load_and_lose_no_acknowledged_edit(server, edited_db, nepali):
    with indonet.open(edited_db) as kb:
        headers = {"Authorization": f"Bearer {Users(kb).add('first')}", "Connection": "close"}
    running = server(edited_db, "--workers", 2)
    http = httpx.Client(base_url=running.url, headers=headers, timeout=60, trust_env=False)
    acknowledged = []
    with ThreadPoolExecutor(1) as pool:
        loading = pool.submit(indonet.load, nepali, edited_db)
        while not loading.done() or len(acknowledged) < 5:
            body = {"lang": "hi", "expression": f"नया पद {len(acknowledged)}"}
            http.post("/v1/concepts/iwn-2349/expressions", json=body).raise_for_status()
            acknowledged.append(body["expression"])
            batch = {"words": ["शब्द 1", f"शब्द {ROWS}", acknowledged[-1]]}
            first, last, newest = http.post("/v1/lookup", json=batch).raise_for_status().json()["results"]
            assert (bool(first), bool(newest)) == (bool(last), True)
        loading.result()

    running.process.kill()
    with pytest.raises(httpx.TransportError):
        for _ in range(300):
            http.get("/health")
            time.sleep(0.1)
    with indonet.open(edited_db) as kb:
        assert kb.concept("iwn-2349").synsets["hi"].lemmas[-len(acknowledged) :] == acknowledged
