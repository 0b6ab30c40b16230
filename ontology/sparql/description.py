"""The SPARQL service description."""

from collections.abc import Iterator

from ..formats import GRAPH_FORMATS, RESULT_FORMATS
from ..names import RDFS, SD, A, Iris, Triple, part, text


def service(iris: Iris) -> Iterator[Triple]:
    node = iris.at("sparql")
    dataset, graph = part(node, "dataset"), part(node, "graph")
    yield node, A, SD.Service
    yield node, SD.endpoint, node
    yield node, RDFS.comment, text("Read-only. SERVICE is refused.", "en")
    yield node, SD.supportedLanguage, SD.SPARQL11Query
    for formats in (RESULT_FORMATS, GRAPH_FORMATS):
        for format in formats.values():
            yield node, SD.resultFormat, f"<{format.iri}>"
    yield node, SD.defaultDataset, dataset
    yield dataset, A, SD.Dataset
    yield dataset, SD.defaultGraph, graph
    yield graph, A, SD.Graph
    yield graph, RDFS.seeAlso, iris.dataset
