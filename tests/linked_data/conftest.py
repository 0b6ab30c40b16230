import pytest

from indonet.ontology import Endpoint


@pytest.fixture(scope="session")
def endpoint(kb):
    """On the same base as `client`, so that the two share one store."""
    with Endpoint(kb, "http://testserver/") as opened:
        # A store that is being queried is not swept away for those of other bases.
        opened.query("ASK {}")
        yield opened


@pytest.fixture(autouse=True)
def default_base(monkeypatch):
    monkeypatch.delenv("INDONET_BASE_IRI", raising=False)
