"""The structure of WN-LMF 1.0 to 1.4. Tests hold it against the official DTDs."""

from ..validation.schema import Element, Reference, Schema, Value
from . import vocabulary

_PARTS_OF_SPEECH = frozenset("nvarstcpxu")
_BOOLEAN = frozenset({"true", "false"})
_SYNSETS = ("Synset", "ExternalSynset")
_SENSES = ("Sense", "ExternalSense")
_ENTRIES = ("LexicalEntry", "ExternalLexicalEntry")

Values = dict[str, Value]


def _texts(names: str) -> Values:
    return dict.fromkeys(names.split(), "text")


def schema(version: str, relaxed: bool = False) -> Schema:
    """`relaxed` is for a part of a wordnet, whose references may lead out of the file."""

    def since(first: str, values: Values) -> Values:
        return values if version >= first else {}

    def reference(*kinds: str, several: bool = False) -> Reference:
        return Reference(kinds, several, "outside-reference" if relaxed else "dangling-reference")

    def relation(types: frozenset[str], *kinds: str) -> Element:
        return Element("", {"relType": types, "target": reference(*kinds)}, meta)

    def text(optional: Values, required: Values | None = None) -> Element:
        spacing = since("1.3", {"xml:space": frozenset({"default", "preserve"})})
        return Element("", required or {}, optional | spacing, text=True)

    meta: Values = {**dict.fromkeys(vocabulary.METADATA, "text"), "confidenceScore": "score"}
    identified: Values = {"id": "id"}
    described = identified | _texts("label language email license version")
    cited = meta | _texts("url citation")
    first = version == "1.0"
    in_form = "Tag*" if first else "Pronunciation* Tag*"
    in_sense = "SenseRelation* Example* Count*"

    elements = {
        "LexicalResource": Element(
            "Lexicon+" if first else "Lexicon|LexiconExtension+",
            optional={"xmlns:dc": frozenset({vocabulary.dc_namespace(version)})},
        ),
        "Lexicon": Element(
            "LexicalEntry+ Synset*" if first else "Requires* LexicalEntry+ Synset* SyntacticBehaviour*",
            described,
            cited | since("1.1", _texts("logo")),
        ),
        "LexicalEntry": Element(
            "Lemma Form* Sense* SyntacticBehaviour*", identified, meta | since("1.4", _texts("index"))
        ),
        "Lemma": Element(
            in_form, {"writtenForm": "text", "partOfSpeech": _PARTS_OF_SPEECH}, _texts("script")
        ),
        "Form": Element(in_form, _texts("writtenForm"), _texts("script") | since("1.1", identified)),
        "Tag": text({}, _texts("category")),
        "Sense": Element(
            in_sense,
            identified | {"synset": reference(*_SYNSETS)},
            {**meta, "lexicalized": _BOOLEAN, "adjposition": frozenset({"a", "p", "ip"})}
            | since("1.1", {"subcat": reference("SyntacticBehaviour", several=True)})
            | since("1.4", {"n": "whole-number"}),
        ),
        "SenseRelation": relation(vocabulary.sense_relations(version), *_SENSES, *_SYNSETS),
        "Count": text(meta),
        "Example": text(meta | _texts("language")),
        "SyntacticBehaviour": Element(
            "",
            _texts("subcategorizationFrame"),
            since("1.1", identified) | {"senses": reference(*_SENSES, several=True)},
        ),
        "Synset": Element(
            "Definition* ILIDefinition? SynsetRelation* Example*",
            identified | _texts("ili"),
            {**meta, "partOfSpeech": _PARTS_OF_SPEECH, "lexicalized": _BOOLEAN}
            | since("1.1", {"members": reference(*_SENSES, *_ENTRIES, several=True), "lexfile": "text"}),
        ),
        "Definition": text({**meta, "language": "text", "sourceSense": reference(*_SENSES)}),
        "ILIDefinition": text(meta),
        "SynsetRelation": relation(vocabulary.synset_relations(version), *_SYNSETS),
    }
    if first:
        return elements

    names_a_lexicon = _texts("ref") if version >= "1.4" else identified
    dependency = Element("", names_a_lexicon | _texts("version"), _texts("url"))
    return elements | {
        "Pronunciation": text(_texts("variety notation audio") | {"phonemic": _BOOLEAN}),
        "Requires": dependency,
        "Extends": dependency,
        "LexiconExtension": Element(
            "Extends Requires* LexicalEntry|ExternalLexicalEntry* Synset|ExternalSynset* SyntacticBehaviour*",
            described,
            cited,
        ),
        "ExternalLexicalEntry": Element(
            "ExternalLemma? Form|ExternalForm* Sense|ExternalSense* SyntacticBehaviour*", identified
        ),
        "ExternalLemma": Element(in_form),
        "ExternalForm": Element(in_form, identified),
        "ExternalSense": Element(in_sense, identified),
        "ExternalSynset": Element("Definition* SynsetRelation* Example*", identified),
    }
