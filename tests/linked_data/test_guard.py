"""Every address here is that of a loopback listener which the test starts."""

import itertools
import random
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer

import pyoxigraph
import pytest
from fuzzing import SCALE

import indonet
from indonet.ontology.sparql.guard import refuse_service


@pytest.fixture(scope="module")
def listener():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.calls += 1
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_error(404)

        def log_message(self, *message):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.calls, server.url = 0, f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def calls_out(query, listener):
    """Whether pyoxigraph, unguarded, connects. Every pattern before the keyword has a match."""
    store, before = pyoxigraph.Store(), listener.calls
    store.update(
        'PREFIX : <urn:x:> INSERT DATA { :s :p 1, 1.5, 1e0, true, "a", "a"@en, :o, :a.b, :a\\#, :a\\\' }'
    )
    with suppress(SyntaxError, RuntimeError, OSError):
        list(store.query(query, base_iri=listener.url))
    return listener.calls > before


def is_refused(query, listener):
    try:
        refuse_service(query, listener.url, {})
    except (indonet.BadInput, SyntaxError):
        return True
    return False


BEFORE = [
    *("", "#c\n", "#'''\r", "{}", "?s ?p ?o.", "?s ?p 1", "?s ?p 1.", "?s ?p 1.5", "?s ?p 1e0", "?s ?p true"),
    *(
        "?s ?p 'a'",
        '?s ?p """a"""',
        "?s ?p 'a'@en.",
        "?s ?p []",
        "?s ?p <urn:x:o>",
        "?s ?p x:o ",
        "?s ?p x:a.b.",
    ),
    *(
        "?s ?p x:a\\# ",
        "?s ?p x:a\\' ",
        "FILTER(1<2)",
        "FILTER(1<2)#>\n",
        "FILTER('a'<'b>')",
        "BIND('\\'' AS ?a)",
    ),
]
KEYWORDS = ["SERVICE", "sErViCe", "service#\n", "SERVICESILENT", "\\u0053ERVICE", "ser\\U00000076ice"]
NAMES = [" <URL> ", "<>", ":", ":x", "h:x"]


def test_whatever_would_connect_is_refused(listener):
    connecting = set()
    for before, keyword, name in itertools.product(BEFORE, KEYWORDS, NAMES):
        prologue = "PREFIX x: <urn:x:> PREFIX : <URL> PREFIX h: <URL>"
        query = f"{prologue} SELECT * {{ {before}{keyword}{name}{{?a ?b ?c}} FILTER(2>1) #'\n}}"
        query = query.replace("URL", listener.url)
        calls = listener.calls
        assert is_refused(query, listener), query
        assert listener.calls == calls
        if before not in connecting and calls_out(query, listener):
            connecting.add(before)
    assert connecting == set(BEFORE)


# With no slash among them, no pieces can join into an address other than the listener's.
PIECES = [
    *" \n\r#<>'\"\\{}().;,:?$@^_-1a",
    *(
        "'''",
        '"""',
        "\\u0022",
        "\\u000A",
        "\\u0023",
        "true",
        "SILENT",
        "serqice",
        "OPTIONAL",
        "FILTER(",
        "?service",
    ),
]


def test_no_generated_query_that_is_let_through_connects(listener):
    chance, outcomes = random.Random(1), set()
    for _ in range(1000 * SCALE):
        parts = [chance.choice(each) for each in (BEFORE, BEFORE, KEYWORDS, NAMES, ["{?a ?b ?c}"], BEFORE)]
        for _ in range(chance.randrange(4)):
            parts.insert(chance.randrange(len(parts) + 1), chance.choice(PIECES))
        query = f"PREFIX x: <urn:x:> PREFIX : <URL> PREFIX h: <URL> SELECT * {{ {''.join(parts)}\n}}"
        query, calls = query.replace("URL", listener.url), listener.calls
        refused = is_refused(query, listener)
        assert listener.calls == calls, query
        outcomes.add((refused, calls_out(query, listener)))
        assert (False, True) not in outcomes, query
    assert outcomes == {(False, False), (True, False), (True, True)}


def test_a_prefix_cannot_pose_as_the_respelt_word(listener):
    query = f"PREFIX : <{listener.url}> PREFIX trueserqice: <urn:x:> SELECT * {{ ?s ?p trueservice:x {{}} }}"
    assert calls_out(query, listener)
    assert is_refused(query, listener)


@pytest.mark.parametrize(
    "query",
    [
        'SELECT * { BIND("SERVICE <urn:x:a> {}" AS ?a) }',
        "SELECT * { BIND('''it's\na service''' AS ?a) }",
        'SELECT * { BIND("ser\\u0076ice \\"service" AS ?a) }',
        "SELECT * { BIND(<urn:x:a#SERVICE> AS ?a) FILTER(1 < 2) }",
        "SELECT ?service ?SERVICE { BIND(1 AS $service) BIND(2 AS ?SERVICE) BIND(3 AS ?serqice) }",
        "PREFIX service: <urn:x:> SELECT * { OPTIONAL { service:a service:service sumo:Service } }",
        "SELECT * { # SERVICE <urn:x:a> {}\n OPTIONAL { _:service ?p 'a'@x-service } }",
    ],
)
def test_the_word_is_allowed_where_it_is_no_keyword(endpoint, query):
    assert len(endpoint.query(query).rows()) == 1


def test_the_server_says_why(client, endpoint, listener):
    calls = listener.calls
    for query, code in (
        (
            f"ASK {{ ?s ?p ?o FILTER EXISTS {{\n  Service silent <{listener.url}> {{ ?a ?b ?c }} }} }}",
            "service-refused",
        ),
        ("SELECT ?service { ?service }", "bad-query"),
        (f"LOAD <{listener.url}>", "read-only"),
    ):
        response = client.post("/sparql", data={"query": query})
        assert (response.status_code, response.json()["code"]) == (400, code)
    assert endpoint.query(f"SELECT * FROM <{listener.url}> {{ ?s ?p ?o }}").is_empty
    assert listener.calls == calls
