"""Concepts for an expression, from the lexicon and the reviewer's gloss."""

from ..knowledge_base import KnowledgeBase
from ..mwe.candidate import Candidate
from ..text.profiles import profile
from .results import Suggestion


def suggest(kb: KnowledgeBase, expression: str, lang: str, *, meaning: str = "") -> list[Suggestion]:
    code, words = kb.language(lang), expression.split()
    head = words[-1 if profile(code).verb_final else 0] if words else ""
    found: dict[str, Suggestion] = {}
    for word, where, weight, as_new in ((meaning, None, 0.8, False), (head, code, 0.3, True)):
        for rank, hit in enumerate(kb.lookup(word, where)):
            if hit.concept and hit.concept not in found:
                label, why = kb.summaries([hit.concept])[0].label, [f"it is a sense of {word}"]
                about = hit.concept, label, hit.pos, hit.lemmas, hit.gloss, round(weight / (1 + rank), 4)
                found[hit.concept] = Suggestion(*about, as_new, "broader" if as_new else "equivalent", why)
    return sorted(found.values(), key=lambda one: -one.score)


def suggest_for(kb: KnowledgeBase, candidate: Candidate, lang: str, *, meaning: str = "") -> list[Suggestion]:
    return suggest(kb, candidate.expression, lang, meaning=meaning)


def suggest_english(kb: KnowledgeBase, id: str) -> list[Suggestion]:
    above = [kb.concept(one.id) for one in kb.ancestors(id) if one.kind == "english"]
    return [
        Suggestion(
            c.id,
            c.label,
            c.pos,
            c.synsets["en"].lemmas,
            c.synsets["en"].gloss,
            0.5 / rank,
            True,
            "broader",
            ["its own wordnet puts it under this concept"],
        )
        for rank, c in enumerate(above, 1)
    ]
