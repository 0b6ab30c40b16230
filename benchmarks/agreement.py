"""Whether REST, SPARQL, Turtle and LMF say the same of each concept, and its RDF conforms to the shapes."""

import random
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

import httpx
import pyoxigraph
import pyshacl
import rdflib
from lxml import etree

import indonet
from indonet import ontology
from indonet.ontology.names import VARTRANS, Iris, unescaped

from .harness import Bench, Row
from .servers import serving

# Such as ("lemma", synset, place, word) and ("broader", concept).
Facts = set[tuple[object, ...]]

SAMPLE = 1000
BASE = "http://127.0.0.1:8000/"

_SYNSET = "?a indo:concept CONCEPT"
_TARGET = "vartrans:category ?a ; vartrans:target/(ontolex:isLexicalizedSenseOf/indo:concept)? ?b"
_PATTERNS = {
    "lemma": f"""{_SYNSET} . ?sense ontolex:isLexicalizedSenseOf ?a ; indo:position ?b .
        ?entry ontolex:sense ?sense ; ontolex:canonicalForm/ontolex:writtenRep ?c""",
    "gloss": f"{_SYNSET} ; wn:definition/rdf:value ?b",
    "example": f"""{_SYNSET} ; wn:example ?node . ?node rdf:value ?c
        BIND(xsd:integer(STRAFTER(STR(?node), "#example-")) AS ?b)""",
    "broader": "CONCEPT skos:broader ?a",
    "narrower": "CONCEPT skos:narrower ?a",
    "sumo": """CONCEPT ?link ?a
        FILTER(?link IN (indo:sumoEquivalent, indo:sumoHypernym, indo:sumoInstance, indo:sumoAntonym))
        BIND(LCASE(STRAFTER(STR(?link), "#sumo")) AS ?b)
        BIND(EXISTS { CONCEPT indo:sumoInheritedFrom [] } AS ?c)""",
    "uw": "CONCEPT indo:uwLink [ indo:uw/rdfs:label ?a ; indo:relation ?b ; indo:mappingScore ?c ]",
    "relation": f"""{{ ?link vartrans:source CONCEPT ; {_TARGET} }} UNION {{
        ?synset indo:concept CONCEPT . ?sense ontolex:isLexicalizedSenseOf ?synset .
        ?link vartrans:source ?sense ; {_TARGET} }} FILTER(!CONTAINS(STR(?b), "#"))""",
}


def rest_facts(client: httpx.Client, id: str) -> Facts:
    concept = client.get(f"/v1/concepts/{id}").raise_for_status().json()
    relations = client.get(f"/v1/concepts/{id}/relations", params={"limit": 10_000}).json()["results"]
    facts: Facts = {(way, other) for way in ("broader", "narrower") for other in concept[way]}
    facts |= {("sumo", link["term"], link["relation"], link["inherited"]) for link in concept["sumo"]}
    facts |= {("uw", link["uw"], link["relation"], link["score"]) for link in concept["uws"]}
    facts |= {("relation", r["type"], r["concept"]) for r in relations if r["concept"] and not r["implied"]}
    for synset in [*concept["synsets"].values(), *concept["other_synsets"]]:
        facts |= {("lemma", synset["id"], *each) for each in enumerate(synset["lemmas"], 1)}
        facts |= _texts(synset["id"], synset["gloss"], synset["examples"])
    return facts


def _texts(synset: str, gloss: str, examples: list[str]) -> Facts:
    facts: Facts = {("example", synset, *each) for each in enumerate(examples, 1)}
    return facts | {("gloss", synset, gloss)} if gloss else facts


def _graph_facts(select: Callable[[str], bytes], id: str) -> Facts:
    branches = (f'{{ {pattern} BIND("{kind}" AS ?kind) }}' for kind, pattern in _PATTERNS.items())
    query = f"SELECT ?kind ?a ?b ?c {{ {' UNION '.join(branches)} }}".replace("CONCEPT", f"concept:{id}")
    solutions = pyoxigraph.parse_query_results(select(query), pyoxigraph.QueryResultsFormat.JSON)
    return {tuple(_plain(term) for term in row if term is not None) for row in solutions}


def _plain(term: pyoxigraph.NamedNode | pyoxigraph.Literal) -> object:
    if isinstance(term, pyoxigraph.NamedNode):
        name = term.value.rpartition("/")[2].rpartition("#")[2]
        return unescaped(name) if "/sumo/" in term.value else name
    kinds = {"integer": int, "decimal": float, "boolean": "true".__eq__}
    return kinds.get(term.datatype.value.rpartition("#")[2], str)(term.value)


def sparql_facts(client: httpx.Client, id: str) -> Facts:
    return _graph_facts(
        lambda query: client.post("/sparql", data={"query": query}).raise_for_status().content, id
    )


def turtle(client: httpx.Client, id: str) -> rdflib.Graph:
    response = client.get(f"/concept/{id}", headers={"Accept": "text/turtle"}).raise_for_status()
    return rdflib.Graph().parse(data=response.content, format="turtle")


def resolved_facts(client: httpx.Client, base: str, id: str, graph: rdflib.Graph) -> Facts:
    """A relation may lead to another concept's sense, whose IRI is followed to learn which concept that is."""
    targets = graph.objects(None, rdflib.URIRef(VARTRANS.target[1:-1]))
    synsets = {target.defrag().removeprefix(base) for target in targets if target.fragment}
    others = [
        client.get(f"/{synset}.ttl", follow_redirects=True).raise_for_status().content for synset in synsets
    ]
    return turtle_facts(graph, base, [id], others)[id]


def turtle_facts(
    graph: rdflib.Graph, base: str, ids: Collection[str], others: Collection[bytes] = ()
) -> dict[str, Facts]:
    """rdflib has read the Turtle, so what is checked does not rest on the library that wrote it."""
    store = pyoxigraph.Store()
    store.load(graph.serialize(format="nt"), pyoxigraph.RdfFormat.N_TRIPLES)
    for document in others:
        store.load(document, pyoxigraph.RdfFormat.TURTLE)
    prefixes, json = Iris(base).prefixes, pyoxigraph.QueryResultsFormat.JSON
    return {
        id: _graph_facts(lambda q: store.query(q, prefixes=prefixes).serialize(format=json), id) for id in ids
    }


def lmf_facts(path: Path, ids: Collection[str]) -> dict[str, Facts]:
    """Read as any XML consumer would: the axes first, to know which synsets and UW senses are wanted."""
    facts: dict[str, Facts] = defaultdict(set)
    concept_of: dict[str, str] = {}
    for axis in _elements(path, "SenseAxis"):
        id = axis.get("concept") or axis.get("id")
        concept_of.update((target.get("ID"), id) for target in axis.iter("Target"))
        for edge in axis.iter("SenseAxisRelation"):
            if not edge.get("secondary"):
                parent = edge.get("target").removeprefix("axis.")
                facts[id].add(("broader", parent))
                facts[parent].add(("narrower", id))
        for link in axis.iter("UwReference"):
            facts[id].add(("uw", link.get("uw"), link.get("relType"), float(link.get("mappingScore"))))
        for link in axis.iterfind(".//InterlingualExternalRef[@externalSystem='SUMO']"):
            facts[id].add(
                ("sumo", link.get("externalReference"), link.get("relType"), "inherited" in link.attrib)
            )

    wanted = {target: facts[id] for target, id in concept_of.items() if id in ids}
    relations = []
    for element in _elements(path, "LexicalEntry", "Synset"):
        for sense in element.iter("Sense"):
            if (synset := sense.get("synset")) in wanted:
                word = element.find("Lemma").get("writtenForm")
                wanted[synset].add(("lemma", synset, int(sense.get("place")), word))
            elif sense.get("id") in wanted:
                for link in sense.iterfind("Restrictions[@mappingScore]"):
                    wanted[sense.get("id")].add(
                        ("uw", link.get("uw"), "equivalent", float(link.get("mappingScore")))
                    )
        if element.tag != "Synset":
            continue
        synset = element.get("id")
        concept_of.setdefault(element.get("anchor", synset), concept_of.get(synset))
        if synset in wanted:
            for text in element.iter("Definition"):
                wanted[synset] |= _texts(synset, text.get("gloss"), [each.get("example") for each in text])
            # An AnchorRelation leads to a meaning that only a later lexicon has a synset for.
            for relation in element.iter("SynsetRelation", "AnchorRelation"):
                if not (relation.get("shared") or relation.get("implied")):
                    relations.append((synset, relation.get("relType"), relation.get("target")))
    for synset, type, target in relations:
        if concept_of.get(target):
            wanted[synset].add(("relation", type, concept_of[target]))
    return {id: facts[id] for id in ids}


def _elements(path: Path, *tags: str) -> Iterator[etree._Element]:
    large = ("LexicalEntry", "Synset", "SenseAxis", "Curation")
    for _, element in etree.iterparse(path, tag=large):
        # The curation log holds concepts as they were before it.
        if element.tag in tags and next(element.iterancestors("Curation"), None) is None:
            yield element
        element.clear()
        while element.getprevious() is not None:
            del element.getparent()[0]


def violations(graph: rdflib.Graph, base: str) -> int:
    _, report, _ = pyshacl.validate(graph, shacl_graph=ontology.shapes(base))
    return len(list(report.subjects(rdflib.RDF.type, rdflib.SH.ValidationResult)))


def wait_for_the_store(client: httpx.Client) -> None:
    while (response := client.get("/sparql", params={"query": "ASK {}"})).status_code == 503:
        if response.json()["code"] != "sparql-building":
            raise RuntimeError(response.text)
        time.sleep(1)


def run(bench: Bench) -> Iterator[Row]:
    lmf = bench.work / "agreement.xml"
    with indonet.open(bench.full_db) as kb:
        ids = set(random.Random(0).sample([concept.id for concept in kb.concepts()], SAMPLE))
        indonet.export(kb, lmf, "lmf")
    found = {"LMF": lmf_facts(lmf, ids)}
    lmf.unlink()
    with (
        serving(bench.full_db, "--base-iri", BASE) as server,
        httpx.Client(base_url=server.url, timeout=60, trust_env=False) as client,
    ):
        wait_for_the_store(client)
        rest = {id: rest_facts(client, id) for id in ids}
        found["SPARQL"] = {id: sparql_facts(client, id) for id in ids}
        graphs = {id: turtle(client, id) for id in sorted(ids)}
        found["Turtle"] = {id: resolved_facts(client, BASE, id, graph) for id, graph in graphs.items()}

    yield Row(f"facts that REST gives of {SAMPLE:,} concepts", sum(map(len, rest.values())), "facts")
    for face, facts in found.items():
        for id in sorted(ids):
            if facts[id] != rest[id]:
                print(f"{face} and REST differ on {id}: {sorted(map(str, facts[id] ^ rest[id]))[:3]}")
        yield Row(
            f"concepts on which {face} agrees with REST", sum(facts[id] == rest[id] for id in ids), "concepts"
        )
    sample = rdflib.Graph()
    for graph in graphs.values():
        sample += graph
    yield Row(f"SHACL violations in their {len(sample):,} triples", violations(sample, BASE), "violations")
