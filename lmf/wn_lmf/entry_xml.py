"""A lexicon's words as WN-LMF entries."""

from collections import defaultdict
from collections.abc import Iterator

import msgspec

from ..xml_text import attribute, escape

Forms = tuple[tuple[str, str], ...]


class SenseXml(msgspec.Struct, gc=False, order=True):
    rank: int
    # The synset's number, which settles equal ranks as the search index does.
    order: int
    id: str
    attributes: str
    count: int
    relations: str = ""


class Entries:
    """By lemma and part of speech."""

    def __init__(self) -> None:
        self.senses: dict[tuple[str, str], list[SenseXml]] = defaultdict(list)
        self.forms: dict[tuple[str, str], Forms] = defaultdict(tuple)
        self.numbered = False

    def pieces(self) -> Iterator[str]:
        # Princeton numbers the senses of `Earth` and `earth` as one word's.
        shared = {lemma.lower() for lemma, _ in self.senses if not lemma.islower()} if self.numbered else ()
        # Sorting strings is several times faster than sorting pairs, and NUL is below every character.
        for key in sorted(self.senses, key="\0".join):
            lemma, pos = key
            senses = sorted(self.senses[key])
            index = attribute("index", lemma.lower()) if lemma.lower() in shared else ""
            xml = (
                f'    <LexicalEntry id="{senses[0].id}_w"{index}>\n'
                f'      <Lemma writtenForm="{escape(lemma)}" partOfSpeech="{pos}"/>\n'
            )
            if key in self.forms:
                xml += _forms(lemma, self.forms[key])
            for sense in senses:
                count = f"        <Count>{sense.count}</Count>\n" if sense.count else ""
                end = f">\n{sense.relations}{count}      </Sense>" if count or sense.relations else "/>"
                xml += f'      <Sense id="{sense.id}"{sense.attributes}{end}\n'
            yield xml + "    </LexicalEntry>\n"


def _forms(lemma: str, forms: Forms) -> str:
    tags: dict[str, dict[str, None]] = {}
    for form, tag in forms:
        if tag or form != lemma:
            tags.setdefault(form, {}).update({tag: None} if tag else {})
    xml = ""
    for form, own in tags.items():
        inside = "".join(f'<Tag category="form">{escape(tag)}</Tag>' for tag in own)
        xml += f'      <Form writtenForm="{escape(form)}"{f">{inside}</Form>" if inside else "/>"}\n'
    return xml
