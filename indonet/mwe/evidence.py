"""The second pass over a corpus: the forms and example sentences of the candidates that were chosen."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from ..text.keys import plain_form
from .arrays import Ints, KeyIndex, Keys, keys_of, places_in_runs
from .corpus import Corpus
from .counting import Matcher
from .shards import View
from .tallies import Tally, merge, tally_rows
from .vocabulary import BOUNDARY, Vocabulary

_FORMS = 5
# The tallies of forms are merged whenever this many rows wait.
_WAITING_FORMS = 200_000
# Words of context on each side of an occurrence.
_CONTEXT = 18
_LOOSE_SPACE = re.compile(
    r" (?:(?=[,.;:!?)\]।৷॥۔،؟](?: |$)|(?:n['’ʼ]t|['’ʼ](?:s|re|ve|ll|d|m))\b)|(?<=[(\[] ))"
)
_ELISION = re.compile(r"(?<=[^\W\d]['’ʼ]) (?<!s['’ʼ] )(?<!in['’ʼ] )(?=[aeiouyhàâéèêîôœ])", re.IGNORECASE)


class Place(NamedTuple):
    """Where an occurrence begins and ends."""

    shard: int
    first: int
    last: int


class Form(NamedTuple):
    text: str
    occurrences: int
    words: list[int]


@dataclass
class Evidence:
    # The commonest first.
    forms: list[Form] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)

    def form_counts(self) -> dict[str, int]:
        """Forms that differ only in invisible characters have one text."""
        counts: dict[str, int] = {}
        for form in self.forms:
            counts[form.text] = counts.get(form.text, 0) + form.occurrences
        return counts


def gather(corpus: Corpus, matcher: Matcher, keys: Keys, examples: int) -> list[Evidence]:
    """For each of these keys, its commonest forms and where it first occurs."""
    index = KeyIndex(np.sort(keys))
    found = [Evidence() for _ in keys]
    needed = np.full(len(keys), examples)
    variants = []
    for forms, places in corpus.map(partial(_in_shard, matcher, index, examples)):
        variants.append(forms)
        if sum(map(len, variants[1:])) > max(_WAITING_FORMS, len(variants[0])):
            variants = [merge(variants)]
        places = places[places_in_runs(places[:, 0]) < needed[places[:, 0]]]
        needed -= np.bincount(places[:, 0], minlength=len(keys))
        for row, *place in places.tolist():
            found[row].places.append(Place(*place))
    forms = merge(variants)
    # Of forms that are equally common, the one nearest the dictionary's is shown.
    inflected = (corpus.vocabulary.lemmas != corpus.vocabulary.spellings)[forms.words[:, 2:]].sum(axis=1)
    forms = forms.take(np.lexsort((*forms.words[:, :0:-1].T, inflected, -forms.counts, forms.words[:, 0])))
    forms = forms.take(places_in_runs(forms.words[:, 0]) < _FORMS)
    for (row, hyphens, *words), times in zip(forms.words.tolist(), forms.counts.tolist(), strict=True):
        words = [word for word in words if word != BOUNDARY]
        found[row].forms.append(Form(_written(corpus.vocabulary, words, hyphens), times, words))
    return [found[row] for row in index.find(keys).tolist()]


def _in_shard(matcher: Matcher, index: KeyIndex, examples: int, view: View) -> tuple[Tally, Ints]:
    """A tally of (row, hyphens, words...), and (row, shard, first, last) for the first occurrences."""
    matches = matcher(view)
    rows = index.find(matches.keys)
    wanted = np.flatnonzero(rows >= 0)
    wanted = wanted[np.lexsort((matches.places[wanted, 0], rows[wanted]))]
    rows, places = rows[wanted], matches.places[wanted]
    shown = places if matches.shown is None else matches.shown[wanted]
    hyphens = np.zeros(len(rows), np.int64)
    if view.joined is not None:
        hyphens = view.joined[shown[:, :-1]] @ (1 << np.arange(shown.shape[1] - 1))
    table = np.column_stack((rows, hyphens, view.words[shown]))
    forms = tally_rows(table, keys_of((rows, hyphens, *view.vocabulary.written[table[:, 2:]].T)))
    early = places_in_runs(rows) < examples
    span = np.column_stack((places[early][:, [0, -1]].min(axis=1), places[early].max(axis=1)))
    span = span if view.origins is None else view.origins[span]
    return forms, np.column_stack((rows[early], np.full(len(span), view.number), span))


def _written(vocabulary: Vocabulary, words: list[int], hyphens: int) -> str:
    pieces = (vocabulary.forms[word] + ("-" if hyphens >> at & 1 else " ") for at, word in enumerate(words))
    return _ELISION.sub("", plain_form("".join(pieces).strip()))


def context(corpus: Corpus, place: Place, width: int) -> list[str]:
    """What comes before an occurrence in its sentence, the occurrence, and what comes after."""
    return [*map(_text, _around(corpus, place, width))]


def _around(corpus: Corpus, place: Place, width: int) -> tuple[list[str], list[str], list[str]]:
    start = max(place.first - width - 1, 0)
    words = corpus.shards.words(place.shard, start, place.last + width + 2)
    first, beyond = place.first - start, place.last + 1 - start
    forms = corpus.vocabulary.forms

    def side(outwards: list[int]) -> list[str]:
        if BOUNDARY in outwards:
            return [forms[word] for word in outwards[: outwards.index(BOUNDARY)]]
        return [forms[word] for word in outwards[:width]] + ["…"]

    return (
        side(words[:first][::-1])[::-1],
        [forms[word] for word in words[first:beyond]],
        side(words[beyond:]),
    )


def example(corpus: Corpus, place: Place) -> str:
    return _text(chain(*_around(corpus, place, _CONTEXT)))


def _text(forms: Iterable[str]) -> str:
    return _LOOSE_SPACE.sub("", " ".join(forms))
