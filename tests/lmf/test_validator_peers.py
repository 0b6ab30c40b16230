"""The validator against the official DTDs and against wn."""

import copy
import re

import pytest
import wn.lmf
import wn.validate
from lxml import etree

from indonet import lmf
from indonet.lmf.validation.schema import Reference
from indonet.lmf.wn_lmf import vocabulary
from indonet.lmf.wn_lmf.schema import schema

# Faults that no DTD can express.
BEYOND_DTD = {"wrong-reference", "invalid-number", "score-out-of-range"}
OURS_FOR_WN = {
    "E101": "duplicate-id",
    "W201": "entry-without-senses",
    "W202": "redundant-sense",
    "W203": "redundant-entry",
    "E204": "dangling-reference",
    "W301": "empty-synset",
    "W302": "repeated-ili",
    "W303": "missing-ili-definition",
    "W304": "spurious-ili-definition",
    "W305": "blank-definition",
    "W306": "blank-example",
    "W307": "repeated-definition",
    "E401": "dangling-reference",
    "W402": "wrong-relation-type",
    "W403": "redundant-relation",
    "W404": "missing-reverse",
    "W501": "hypernym-pos-clash",
    "W502": "self-loop",
}


def kind_of(value):
    if isinstance(value, Reference):
        return "idrefs" if value.several else "idref"
    return value if isinstance(value, frozenset) or value == "id" else "cdata"


def particles(content):
    """A DTD's content model in the schema's notation."""
    if content is None or content.type == "pcdata":
        return ""
    inner = content.name or {"seq": " ", "or": "|"}[content.type].join(
        map(particles, (content.left, content.right))
    )
    return inner + {"once": "", "opt": "?", "mult": "*", "plus": "+"}[content.occur]


@pytest.mark.parametrize("version", vocabulary.VERSIONS)
def test_the_schema_declares_what_the_dtd_does(official_dtd, version):
    theirs = {}
    for element in official_dtd(version).elements():
        attributes = {}
        for attribute in element.attributes():
            values = attribute.values() or (attribute.default == "fixed" and [attribute.default_value])
            name = ":".join(filter(None, (attribute.prefix, attribute.name)))
            attributes[name] = (
                attribute.default == "required",
                frozenset(values) if values else attribute.type,
            )
        theirs[element.name] = particles(element.content), element.type == "mixed", attributes
    ours = {
        name: (
            element.children,
            element.text,
            {
                key: (key in element.required, kind_of(value))
                for key, value in (element.optional | element.required).items()
            },
        )
        for name, element in schema(version).items()
    }
    assert ours == theirs


def damaged_copies(root):
    """Each kind of element, damaged in each way."""
    firsts = {element.tag: place for place, element in reversed(list(enumerate(root.iter())))}
    for place in sorted(firsts.values())[1:]:
        changes = [
            lambda e: e.getparent().remove(e),
            lambda e: e.addnext(copy.deepcopy(e)),
            lambda e: e.getparent().insert(0, e),
            lambda e: e.getparent().append(e),
            lambda e: e.set("colour", "red"),
            lambda e: e.append(etree.Element("Count")),
            lambda e: setattr(e, "text", " "),
            lambda e: setattr(e, "text", "12"),
        ]
        for name in list(root.iter())[place].attrib:
            changes += [lambda e, name=name: e.attrib.pop(name), lambda e, name=name: e.set(name, "7 7")]
        for change in changes:
            damaged = copy.deepcopy(root)
            change(list(damaged.iter())[place])
            yield damaged


def test_verdicts_agree_with_the_dtd_on_damaged_files(official_dtd, orchard, saved):
    dtd, verdicts = official_dtd("1.4"), []
    for root in damaged_copies(etree.fromstring(orchard.encode())):
        text = etree.tostring(root)
        errors = {found.code for found in lmf.validate(saved(text)).findings if found.severity == "error"}
        verdicts.append(dtd.validate(etree.fromstring(text)))
        assert verdicts[-1] == (errors <= BEYOND_DTD), (errors, dtd.error_log)
    assert min(verdicts.count(True), verdicts.count(False)) > 50


def damaged_abui(text):
    entry = '<LexicalEntry id="{}"><Lemma writtenForm="{}" partOfSpeech="n"/>{}</LexicalEntry>\n'.format
    sense = '<Sense id="{}" synset="{}">{}</Sense>'.format
    synset = '<Synset id="{}" ili="{}" partOfSpeech="{}">{}</Synset>\n'.format
    to = '<SynsetRelation relType="{}" target="{}"/>'.format
    real, ili = re.search(r'<Synset id="([^"]+-n)" ili="([^"]+)"', text).groups()
    entries = [
        entry(re.search(r'<LexicalEntry id="([^"]+)"', text)[1], "one", sense("x1", real, "")),
        entry("bare", "two", ""),
        entry("twice", "three", sense("x2", real, "") + sense("x3", real, "")),
        entry("again", "one", sense("x4", real, "")),
        entry("lost", "four", sense("x5", "nowhere", "")),
        entry("odd", "five", sense("x6", real, f'<SenseRelation relType="pertainym" target="{real}"/>')),
        entry("loose", "six", sense("x7", real, '<SenseRelation relType="also" target="nothing"/>')),
        entry("half", "seven", sense("x8", real, '<SenseRelation relType="antonym" target="x1"/>')),
    ]
    synsets = [
        synset("y1", ili, "n", "<Definition> </Definition>" + to("also", "nothing")),
        synset("y2", "in", "n", "<Definition>the same</Definition><Example/>"),
        synset("y3", "i999999", "n", "<Definition>the  same</Definition><ILIDefinition>new</ILIDefinition>"),
        synset("y4", "", "v", to("hypernym", real) + to("also", real) * 2 + to("also", "y4")),
    ]
    text = text.replace("<Synset ", "".join(entries) + "<Synset ", 1)
    return text.replace("</Lexicon>", "".join(synsets) + "</Lexicon>")


def test_all_that_wn_finds_in_a_damaged_abui_wordnet(shared_data, saved):
    original = shared_data / "formats" / "abwn.xml"
    assert lmf.validate(original).counts == {}
    path = saved(damaged_abui(original.read_text(encoding="utf-8")))
    (lexicon,) = wn.lmf.load(path, progress_handler=None)["lexicons"]
    theirs = wn.validate.validate(lexicon, progress_handler=None)
    assert {code for code, check in theirs.items() if check["items"]} == OURS_FOR_WN.keys()

    findings = lmf.validate(path).findings
    for code, check in theirs.items():
        # Of two that repeat each other, wn lists both and we the second. Its W203 includes every W202.
        codes = {OURS_FOR_WN[code], *(["redundant-sense"] if code == "W203" else [])}
        said = [f"{found.subject} {found.message}" for found in findings if found.code in codes]
        named = set(re.findall(r"[\w-]+", " ".join(said)))
        assert check["items"].keys() <= named, code
