"""A noun or adjective that forms one predicate with a light verb: सलाह देना, साफ़ करना.

A verb is light where its noun breaks its selectional preference: one gives an object, but सलाह is abstract.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np

from ..arrays import Flags, next_outside
from ..counting import Matches, count
from ..measures import Measures, merit
from ..ngrams import measured_pairs
from ..ontology import Ontology
from ..run import Findings, Run
from ..shards import View
from ..tallies import Tally
from ..vocabulary import Tag

TYPE = "conjunct-verb"

_ABSTRACT = ("action", "state", "abstract")
# A pair that only the ontology speaks for must also recur, with this log-likelihood.
_RECURRING, _ATTRACTED = 3, 25
_HOST_SENSES = 3

# How sure it is that a pair is one predicate, and why.
Verdict = tuple[float, str]
_NO: Verdict = 0, ""


@dataclass
class _Predicates:
    hosts: Flags
    verbs: Flags
    particles: Flags

    def __call__(self, view: View) -> Matches:
        hosts = np.flatnonzero(view.having(self.hosts))
        verbs = next_outside(view.having(self.particles))[hosts + 1]
        kept = self.verbs[view.words[verbs]]
        hosts, verbs = hosts[kept], verbs[kept]
        values = {
            "adjective": view.tags[hosts] == Tag.ADJ,
            "inflected": view.lemmas[hosts] != view.spellings[hosts],
            "modified": view.tagged(Tag.ADJ, Tag.DET, Tag.NUM)[hosts - 1],
        }
        return Matches.of(view.lemmas, hosts, verbs, **values)


def find(run: Run) -> Iterator[Findings]:
    if not run.profile.verb_final:
        return
    vocabulary = run.vocabulary
    hosts = vocabulary.tagged(Tag.NOUN, Tag.ADJ) & vocabulary.is_word & ~run.listed("not_hosts")
    verbs = (
        vocabulary.tagged(Tag.VERB)
        & vocabulary.is_word
        & ~vocabulary.spelt(run.grammar.words("copula_forms"))
    )
    matcher = _Predicates(hosts, verbs, run.is_particle)
    tally = count(run.corpus, matcher, run.min_count_by_rule)
    run.phase(TYPE, "a noun or adjective before a verb", len(tally))
    measures = measured_pairs(run.corpus, tally)
    measures |= {name: tally.mean(name) for name in ("adjective", "inflected", "modified")}
    verdicts = [_by_list(run, pair) or _by_ontology(run, pair) for pair in _pairs(run, tally, measures)]
    confidence = np.array([sureness for sureness, _ in verdicts])
    # A frequent pair that is no more frequent than chance is a subject or an object that happens to be there.
    confidence[(measures["t"] < -2) & (tally.counts >= _RECURRING)] = 0
    run.phase(TYPE, "a light verb, by list or by ontology", np.count_nonzero(confidence))
    scores = (
        confidence * (0.3 + 0.7 * merit(measures)) * np.where(run.is_doubtful_noun[tally.words[:, 0]], 0.8, 1)
    )
    yield Findings(
        TYPE, run.corpus, matcher, tally, scores, measures, lambda r: [verdicts[r][1]], confidence > 0
    )


class _Pair(NamedTuple):
    verb: str
    # `adjective`, the noun's abstract class, `concrete`, or nothing where the lexicon does not tell.
    host_class: str
    verb_class: str
    # Whether the lexicon lists the pair, and whether the host is made a verb with करना here or in the lexicon.
    is_entry: bool
    is_predicate: bool
    # A plural or a modifier shows that a noun refers to something.
    inflected: bool
    modified: bool
    recurs: bool


def _pairs(run: Run, tally: Tally, measures: Measures) -> Iterator[_Pair]:
    lexicon, general, rows = run.lexicon, run.grammar.words("general_verbalizers"), tally.words.tolist()
    keys = [(run.headword(host), run.headword(verb)) for host, verb in rows]
    of_hosts = {host: lexicon.senses(host, "n", _HOST_SENSES) for host, _ in keys}
    of_verbs = {verb: lexicon.senses(verb, "v", 1) for _, verb in keys}
    classes = Ontology(run.kb).classes(chain(*of_hosts.values(), *of_verbs.values()))
    predicates = {host for host, verb in keys if verb in general}
    recurs = (tally.counts >= _RECURRING) & (measures["log_likelihood"] >= _ATTRACTED) & (measures["t"] > 0)
    for row, (host, verb) in enumerate(keys):
        own = sorted((classes[sense] for sense in of_hosts[host]), key=lambda name: name not in _ABSTRACT)
        yield _Pair(
            verb,
            "adjective" if measures["adjective"][row] > 0.5 else next(iter(own), ""),
            next((classes[sense] for sense in of_verbs[verb]), ""),
            any(map(lexicon.has, run.spellings(rows[row]))),
            host in predicates or any(lexicon.has(f"{host} {light}") for light in general),
            measures["inflected"][row] > 0.5,
            measures["modified"][row] > 0.5,
            recurs[row] or run.is_tiny,
        )


def _by_list(run: Run, pair: _Pair) -> Verdict | None:
    """The verdict on a pair whose verb takes almost any host."""
    general, abstract = run.grammar.words("general_verbalizers"), pair.host_class in _ABSTRACT
    concrete = pair.host_class == "concrete" and not pair.is_entry
    if pair.verb in general:
        return _NO if concrete and pair.inflected else (1, f"{pair.verb} makes a verb of a noun or adjective")
    if pair.verb in run.grammar.words("state_verbalizers") and not pair.inflected:
        eventive = pair.is_predicate or (abstract and (pair.is_entry or pair.recurs))
        if pair.host_class == "adjective" or eventive:
            return 0.95, f"{pair.verb} with an adjective, or with a noun that names an event or a state"
    if not general and pair.verb in run.profile.verbalizers and not concrete:
        return 0.9, f"{pair.verb} is a listed verbalizer"
    return None


def _by_ontology(run: Run, pair: _Pair) -> Verdict:
    listed, is_adjective = pair.verb in run.profile.verbalizers, pair.host_class == "adjective"
    breaks = (pair.host_class in _ABSTRACT and (listed or bool(pair.verb_class))) or (is_adjective and listed)
    gives = pair.verb in run.grammar.words("giving_verbalizers") and (pair.is_entry or pair.is_predicate)
    refers = pair.inflected or (pair.modified and not (gives and pair.is_entry))
    idiom = pair.is_entry and ((listed and pair.recurs) or (is_adjective and pair.is_predicate))
    if refers or not (breaks or idiom):
        return _NO
    host = "an adjective" if is_adjective else f"a noun of the class {pair.host_class or 'unknown'}"
    about = f"{host} with a {'listed verbalizer' if listed else pair.verb_class or 'verb'}"
    if pair.is_entry and (pair.recurs or listed or is_adjective):
        return 1 if listed else 0.9, f"{about}, and an entry of the lexicon"
    if pair.recurs or gives:
        return 0.9 if listed else 0.75, f"{about}, against the verb's selectional preference"
    return _NO
