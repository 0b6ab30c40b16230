"""What a browser gets for each kind of resource, and at /sparql."""

from collections.abc import Callable, Iterable
from html import escape
from typing import NamedTuple
from urllib.parse import urlencode

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from pyoxigraph import Literal, NamedNode, RdfFormat, parse

from ..bodies import PAGE_SIZE
from ..errors import IndoNetError
from ..ontology.example_queries import examples
from ..ontology.formats import GRAPH_FORMATS, by_subject, ntriples
from ..ontology.names import Iris, Triple
from ..ontology.sparql.messages import Answer

_POLICY = {"Content-Security-Policy": "default-src 'none'; form-action 'self'"}


class Resource(NamedTuple):
    request: Request
    iris: Iris
    # The concept's own id, the SUMO term, the Universal Word and so on, unescaped.
    name: str
    # Its IRI, after the base.
    path: str
    # Raises NotFound if there is no such resource.
    triples: Callable[[], Iterable[Triple]]


def concept(resource: Resource) -> Response:
    return _properties(f"Concept {resource.name}", resource)


def entry(resource: Resource) -> Response:
    return _properties(f"Entry {resource.name}", resource)


def sumo_term(resource: Resource) -> Response:
    return _properties(f"SUMO term {resource.name}", resource)


def universal_word(resource: Resource) -> Response:
    return _properties(f"Universal Word {resource.name}", resource)


def other(resource: Resource) -> Response:
    """A category, lexicon or source, the data set, the vocabulary or the shapes."""
    return _properties(resource.path, resource)


def sparql(request: Request, iris: Iris, query: str, outcome: Answer | IndoNetError | None) -> Response:
    """The form, and under it the answer to its query or the reason why there is none."""
    action = escape(iris.local(f"{iris.base}sparql"))
    shown = query or next(iter(examples().values())).query
    choices = "".join(
        f'<li><a href="{action}?{escape(urlencode({"query": each.query}))}">{escape(each.title)}</a></li>'
        for each in examples().values()
    )
    form = (
        f'<form method="post" action="{action}"><p><textarea name="query" rows="16" cols="90" '
        f'aria-label="Query">\n{escape(shown)}</textarea></p><button>Run</button></form><ul>{choices}</ul>'
    )
    if isinstance(outcome, IndoNetError):
        return _page("SPARQL", f'{form}<p role="alert">{escape(str(outcome))}</p>', outcome.status)
    if outcome is None:
        return _page("SPARQL", form)
    if outcome.is_graph:
        return _page("SPARQL", f"{form}<pre>{escape(outcome.body.decode())}</pre>")
    names, rows = outcome.table(PAGE_SIZE + 1)
    head = "".join(f"<th>{escape(name)}</th>" for name in names)
    body = "".join(
        _row("" if cell is None else escape(str(cell)) for cell in row) for row in rows[:PAGE_SIZE]
    )
    if len(rows) > PAGE_SIZE:
        address = f"{action}?{escape(urlencode({'query': query, 'format': 'tsv'}))}"
        form += f'<p>These are the first {PAGE_SIZE:,} rows. <a href="{address}">Download them all.</a></p>'
    return _page("SPARQL", f"{form}<table><tr>{head}</tr>{body}</table>")


def _properties(title: str, resource: Resource) -> Response:
    iris, rows, subject = resource.iris, [], None
    for quad in parse(ntriples(by_subject(resource.triples())), RdfFormat.N_TRIPLES):
        if quad.subject != subject:
            subject = quad.subject
            rows.append(f'<tr><th colspan="2">{_term(iris, subject)}</th></tr>')
        rows.append(_row((_term(iris, quad.predicate), _term(iris, quad.object))))
    address = escape(iris.local(iris.base + resource.path))
    others = " ".join(
        f'<a href="{address}.{suffix}">{each.name}</a>' for suffix, each in GRAPH_FORMATS.items()
    )
    return _page(title, f"<p>{others}</p><table>{''.join(rows)}</table>")


def _term(iris: Iris, term: object) -> str:
    if isinstance(term, Literal):
        return f'<span lang="{escape(term.language or "")}" dir="auto">{escape(term.value)}</span>'
    if not isinstance(term, NamedNode):
        return escape(str(term))
    iri = term.value
    short = (f"{name}:{iri[len(start) :]}" for name, start in iris.prefixes.items() if iri.startswith(start))
    label = escape(next(short, iri.removeprefix(iris.base)))
    # A source's address is its own to state, and may have any scheme.
    if not iri.startswith(("http://", "https://")):
        return label
    return f'<a href="{escape(iris.local(iri) if iri.startswith(iris.base) else iri)}">{label}</a>'


def _row(cells: Iterable[str]) -> str:
    return f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"


def _page(title: str, body: str, status: int = 200) -> Response:
    head = f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{escape(title)} · IndoNet</title>'
    return HTMLResponse(f"{head}<h1>{escape(title)}</h1>{body}</html>", status, _POLICY)
