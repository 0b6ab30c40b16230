import json

import pytest


def test_lemmatize_and_stem_over_http(client):
    answer = client.post("/v1/lemmatize", json={"lang": "hin", "tokens": ["लड़कियों", "ने", "किया"]})
    assert answer.json() == {"lemmas": ["लड़की", "ने", "करना"]}
    stem = client.get("/v1/stem", params={"q": "दौड़ती", "lang": "hi", "backtrack": 0})
    assert stem.json() == {"stem": "दौड़", "lemmas": ["दौड़ना"]}


@pytest.mark.parametrize(
    ("command", "path", "query", "expected"),
    [
        ("stem किताबें --lang hi", "stem", {"q": "किताबें", "lang": "hi"}, "किताब"),
        ("complete कित --lang hi", "complete", {"q": "कित", "lang": "hi"}, "किताब"),
        ("suggest कीताब --lang hi", "suggest", {"q": "कीताब", "lang": "hi"}, "किताब"),
        ("romanize किताब", "romanize", {"q": "किताब"}, "kitāba"),
        (
            "romanize अजमेर --lang hi --to en",
            "transliterate",
            {"q": "अजमेर", "from": "hi", "to": "en"},
            "Ajmer",
        ),
    ],
)
def test_a_command_prints_what_http_answers(cli, client, command, path, query, expected):
    assert expected in cli(*command.split()).stdout.split()
    assert (
        json.loads(cli(*command.split(), "--json").stdout) == client.get(f"/v1/{path}", params=query).json()
    )


def test_tags_come_with_offsets(cli, client):
    body = client.post("/v1/tag", json={"lang": "hi", "text": "😀 किताबें"}).json()
    assert body["sentences"][0][1] == {"text": "किताबें", "start": 2, "end": 9, "lemma": "किताब", "tag": "NOUN"}
    assert json.loads(cli("tagger", "tag", "😀 किताबें", "--lang", "hi", "--json").stdout) == body
    assert cli("tagger", "tag", "किताबें", "--lang", "hi").stdout == "किताबें\tकिताब\tNOUN\n\n"


def test_text_comes_from_a_file_or_standard_input(cli, tmp_path):
    text = "\ufeffलड़के दौड़े।\r\n\r\nकिताबें\r\n"
    (tmp_path / "in.txt").write_bytes(text.encode())
    from_file = cli("lemmatize", "--lang", "hi", "--file", tmp_path / "in.txt").stdout
    assert (
        from_file == cli("lemmatize", "--lang", "hi", input=text.encode()).stdout == "लड़का दौड़ना ।\n\nकिताब\n"
    )


@pytest.mark.parametrize(
    ("command", "status", "message"),
    [
        ("stem 😀 --lang hi", 1, "No lemma"),
        ("complete ಮರ --lang kn", 1, "No lemma of the language kn"),
        ("stem जल --lang qq", 2, "not a known language"),
        ("romanize जल --to ta", 2, "add --lang"),
        ("romanize जल --lang hi --to ru", 2, "cannot write"),
        ("lemmatize --lang hi --file absent.txt", 2, "no such file"),
    ],
)
def test_failures_name_their_cause(cli, command, status, message):
    result = cli(*command.split())
    assert (result.exit_code, message in result.stderr) == (status, True)


def test_http_refuses_bad_input(client):
    assert (
        client.post("/v1/lemmatize", json={"lang": "qq", "tokens": []}).json()["code"] == "unknown-language"
    )
    assert client.post("/v1/lemmatize", json={"lang": "hi", "tokens": ["a"] * 100_001}).status_code == 413
    assert client.get("/v1/stem", params={"q": "जल", "lang": "hi", "backtrack": -1}).is_client_error
    half_a_pair = b'{"lang": "hi", "tokens": ["\\u0915\\ud800"]}'
    assert client.post(
        "/v1/lemmatize", content=half_a_pair, headers={"content-type": "application/json"}
    ).is_client_error
