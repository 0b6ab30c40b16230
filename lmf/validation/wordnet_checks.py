"""Checks of meaning for a wordnet's entries, senses, synsets and relations, in either dialect."""

from collections import defaultdict
from collections.abc import Mapping

from ...errors import BadInput
from ...languages import LANGUAGES, language_code, language_name
from ...relations import REVERSE, UPWARD
from ..xml_stream import Attributes
from .cycles import cycles, describe
from .report import Findings
from .schema import Checks
from .scripts import script_test

_DOWNWARD = frozenset(REVERSE[name] for name in UPWARD)
# An entry of these parts of speech may be in a synset of any other, and the other way round.
_ANY_POS = ("", "x", "u")


class WordnetChecks(Checks):
    """Handles the elements that the dialects share. A subclass adds its own to the handlers."""

    def __init__(self, findings: Findings) -> None:
        super().__init__()
        self.add = findings.add
        self.starts |= {
            "Lexicon": self.lexicon,
            "LexicalEntry": self.entry,
            "Lemma": self.lemma,
            "Sense": self.sense,
            "Synset": self.synset,
            "SynsetRelation": self.relation,
            "SenseRelation": self.relation,
        }
        self.ends["LexicalEntry"] = self.end_entry

        # Across the file, since references may cross lexicons.
        self.senses: list[tuple[str, str, str, int]] = []  # id, synset, the entry's part of speech, line
        self.synsets: dict[str, tuple[str, int]] = {}  # part of speech, line
        self.relations: dict[tuple[str, str, str], int] = {}  # (origin, type, target): line
        self._qualified: set[tuple[str, ...]] = set()

        # The open lexicon and what it has had so far.
        self.lang = ""
        self.wrong_script = script_test("")
        self._words: dict[tuple[str, str], int] = {}  # (lemma, synset): the entry's number
        self._definitions: dict[str, str] = {}
        # The open entry, and the open sense or synset.
        self.entry_id = self.word = self.pos = self.holder = ""
        self._entries = self._entry_line = self._senses_before = 0

    def lexicon(self, attributes: Attributes, line: int) -> None:
        self._words, self._definitions = {}, {}
        tag = attributes["language"]
        try:
            self.lang = language_code(tag)
        except BadInput:
            self.lang = ""
        if not self.lang or len(tag.partition("-")[0]) > 3:
            self.add("invalid-language", line, f"{tag!r} is not a language code", attributes.get("id", ""))
        # A tag such as hi-Latn declares its own script.
        declares_script = any(len(subtag) == 4 and subtag.isalpha() for subtag in tag.split("-")[1:])
        self.wrong_script = script_test("" if declares_script else self.lang)

    def entry(self, attributes: Attributes, line: int) -> None:
        self.entry_id, self._entry_line, self._senses_before = (
            attributes.get("id", ""),
            line,
            len(self.senses),
        )
        self._entries += 1
        self.word = self.pos = ""

    def end_entry(self) -> None:
        if len(self.senses) == self._senses_before:
            message = f"the entry {self.word or self.entry_id!r} has no sense"
            self.add("entry-without-senses", self._entry_line, message, self.entry_id)

    def lemma(self, attributes: Attributes, line: int) -> None:
        self.word = word = attributes["writtenForm"]
        self.pos = attributes.get("partOfSpeech", "")
        if not word.strip():
            self.add("blank-lemma", line, "the lemma is blank", self.entry_id)
        elif self.wrong_script(word) and "script" not in attributes:
            self.report_script(word, line, self.entry_id)

    def report_script(self, text: str, line: int, subject: str) -> None:
        scripts = " or ".join(LANGUAGES[self.lang].scripts).replace("_", " ")
        message = f"{text[:60]!r} is not in the {scripts} script of {language_name(self.lang)}"
        self.add("wrong-script", line, message, subject)

    def sense(self, attributes: Attributes, line: int) -> None:
        self.holder = id = attributes["id"]
        synset = attributes["synset"]
        self.senses.append((id, synset, self.pos, line))
        word = (self.word or self.entry_id, synset)
        earlier = self._words.get(word)
        self._words[word] = self._entries
        if earlier == self._entries:
            self.add("redundant-sense", line, f"the entry {self.word!r} has a second sense in {synset}", id)
        elif earlier:
            self.add("redundant-entry", line, f"another entry puts {self.word!r} in {synset} already", id)

    def synset(self, attributes: Attributes, line: int) -> None:
        self.holder = id = attributes["id"]
        self.synsets[id] = attributes.get("partOfSpeech", ""), line

    def definition(self, text: str, line: int) -> None:
        text = " ".join(text.split()) if "\n" in text or "  " in text else text.strip()
        if not text:
            self.add("blank-definition", line, f"{self.holder} has a blank definition", self.holder)
        elif text in self._definitions:
            message = f"{self.holder} repeats the definition of {self._definitions[text]}"
            self.add("repeated-definition", line, message, self.holder)
        else:
            self._definitions[text] = self.holder

    def example(self, text: str, line: int) -> None:
        if not text.strip():
            self.add("blank-example", line, f"{self.holder} has a blank example", self.holder)

    def relation(self, attributes: Attributes, line: int) -> None:
        """Relations that differ in a further attribute, such as a subtype, are not repetitions."""
        key = origin, type, target = self.holder, attributes["relType"], attributes["target"]
        if len(attributes) > 2 and (qualifiers := self.qualifiers(attributes)):
            repeated = (*key, *qualifiers) in self._qualified
            self._qualified.add((*key, *qualifiers))
            # The sign says that no bare relation has been seen.
            self.relations.setdefault(key, -line)
        else:
            repeated = self.relations.get(key, 0) > 0
            self.relations[key] = line
        if repeated:
            self.add("redundant-relation", line, f"{origin} has the {type} {target} more than once", origin)
        if origin == target:
            self.add("self-loop", line, f"{origin} is its own {type}", origin)

    def qualifiers(self, attributes: Attributes) -> tuple[str, ...]:
        return tuple(f"{name}={value}" for name, value in sorted(attributes.items()))

    def finish(self, ids: Mapping[str, str]) -> None:
        self.check_senses()
        self.check_relations(ids)

    def check_senses(self) -> None:
        synsets, empty = self.synsets, dict(self.synsets)
        for id, synset, pos, line in self.senses:
            empty.pop(synset, None)
            if synset in synsets and (theirs := synsets[synset][0]) != pos and _clash(pos, theirs):
                self.add(
                    "sense-pos-clash", line, f"the entry is {pos}, but its synset {synset} is {theirs}", id
                )
        for id, (_, line) in empty.items():
            self.add("empty-synset", line, f"no sense names {id}", id)

    def check_relations(self, ids: Mapping[str, str]) -> None:
        relations, synsets, reverse_of = self.relations, self.synsets, REVERSE.get
        parents: dict[str, list[str]] = defaultdict(list)
        for (origin, type, target), line in relations.items():
            back = reverse_of(type)
            if back is None:
                continue
            alone = (target, back, origin) not in relations
            if alone and self.needs_reverse(origin, type, target, ids):
                message = f"{origin} has the {type} {target}, which lacks the {back} {origin}"
                self.add("missing-reverse", abs(line), message, target)
            if type in UPWARD:
                if origin != target:
                    parents[origin].append(target)
                if type == "hypernym" and origin in synsets and target in synsets:
                    ours, theirs = synsets[origin][0], synsets[target][0]
                    if ours != theirs:
                        message = f"{origin} is {ours!r}, but its hypernym {target} is {theirs!r}"
                        self.add("hypernym-pos-clash", abs(line), message, origin)
            elif alone and type in _DOWNWARD and origin != target:
                parents[target].append(origin)
        for cycle in cycles(dict(parents)):
            child, parent = cycle[:2]
            keys = [(child, up, parent) for up in UPWARD] + [(parent, REVERSE[up], child) for up in UPWARD]
            line = next(abs(relations[key]) for key in keys if key in relations)
            self.add("relation-cycle", line, f"hypernyms form a cycle: {describe(cycle)}", child)

    def needs_reverse(self, origin: str, type: str, target: str, ids: Mapping[str, str]) -> bool:
        """Only an element of the same kind, in this file, can hold the reverse."""
        return ids.get(target) == ids.get(origin)


def _clash(one: str, other: str) -> bool:
    return one not in _ANY_POS and other not in _ANY_POS and {one, other} != {"a", "s"}
