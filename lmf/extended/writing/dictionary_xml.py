"""The UW dictionaries as one: the UWs of a headword that mean one concept are one sense."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

from ....results import UwLemma, UwLink
from ....uw import canonical, headword
from ...xml_text import attribute, escape
from ..restrictions import restrictions_xml
from ..vocabulary import join_list
from .export import Export, element


def link_attributes(link: UwLink, export: Export) -> str:
    return f' mappingScore="{link.score!r}" method="{escape(link.method)}"{export.source(link.source)}'


class Dictionary:
    def __init__(
        self, export: Export, lemmas: Iterable[UwLemma], links: Iterable[UwLink], prefix: str = ""
    ) -> None:
        self._prefix = prefix
        # By (UW, concept or ""), as XML, which takes far less room than the objects.
        self._lemmas: dict[tuple[str, str], str] = defaultdict(str)
        self._links: dict[tuple[str, str], str] = {}
        # Once the entries are written: the ids of each concept's senses.
        self.senses: dict[str, list[str]] = defaultdict(list)

        for lemma in lemmas:
            self._lemmas[lemma.uw, lemma.concept or ""] += _lemma(lemma, export)
        referred = set()
        for link in links:
            if link.relation == "equivalent":
                self._links[link.uw, link.concept] = link_attributes(link, export)
            else:
                referred.add(link.uw)
        readings = self._lemmas.keys() | self._links.keys()
        defined = {uw for uw, _ in readings}
        self._readings = sorted(readings | {(uw, "") for uw in referred - defined})
        if export.selection.subtree:
            export.uws |= defined | referred

    def entries(self) -> Iterator[str]:
        senses: dict[tuple[str, str], list[str]] = defaultdict(list)
        for uw, concept in self._readings:
            senses[canonical(headword(uw)) if concept else uw, concept].append(uw)
        ordered = sorted((headword(uws[0]), uws, concept) for (_, concept), uws in senses.items())
        senses.clear()
        for word, group in groupby(enumerate(ordered, 1), lambda numbered: numbered[1][0]):
            inside = "".join(self._sense(f"{self._prefix}uw.{number}", *sense[1:]) for number, sense in group)
            yield f'<LexicalEntry headword="{escape(word)}">\n{inside}</LexicalEntry>\n'
        self._readings.clear()

    def _sense(self, id: str, uws: list[str], concept: str) -> str:
        sets = lemmas = ""
        for uw in uws:
            named = f' uw="{escape(uw)}"'
            link = self._links.pop((uw, concept), ' linked="false"' if concept else "")
            sets += element(f"Restrictions{named}{link}", restrictions_xml(uw))
            if own := self._lemmas.pop((uw, concept), ""):
                lemmas += f"<Lemmas{named if len(uws) > 1 else ''}>\n{own}</Lemmas>\n"
        if concept:
            self.senses[concept].append(id)
        return f'<Sense id="{id}">\n{sets}{lemmas}</Sense>\n'


def _lemma(lemma: UwLemma, export: Export) -> str:
    return (
        f"<Lemma{attribute('writtenForm', lemma.lemma)}{attribute('language', lemma.lang)}"
        f' partOfSpeech="{lemma.pos}" mappingScore="{lemma.score!r}"'
        f"{attribute('attributes', join_list(lemma.attributes))}{attribute('gloss', lemma.gloss)}"
        f"{attribute('example', lemma.example)}{export.source(lemma.source)}/>\n"
    )
