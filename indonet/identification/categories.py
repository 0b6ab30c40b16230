"""The PARSEME category of an occurrence."""

from .features import shape
from .knowledge import Knowledge
from .proposals import role
from .words import Places, Words

_NOT_VERBAL = {"n": "NID", "a": "AdjID", "r": "AdvID"}


def clues(words: Words, places: Places, knowledge: Knowledge) -> tuple[str, ...]:
    """What a model remembers categories by, the most telling first."""
    kind = shape(words, places, knowledge)
    return words.key(places), f"{kind}|{words.lemmas[words.verb(places)]}", f"{kind}|"


def category_by_rule(words: Words, places: Places, knowledge: Knowledge) -> str:
    if (entry := words.entries.get(places)) and entry.pos != "v":
        return _NOT_VERBAL.get(entry.pos, "AdvID")
    # An entry knows its verb better than a tagger does.
    verb = places[-1 if knowledge.profile.verb_final else 0] if entry else words.verb(places)
    others = [at for at in places if at != verb and words.tags[at] != "DET"]
    roles = {role(words, at, knowledge) or words.tags[at] for at in others}
    if roles <= {"particle", "ADP", "ADV"}:
        governs = words.relations and others and words.relations[others[-1]] == "case"
        return "IAV" if governs or "ADP" in roles else "VPC.full"
    if roles == {"reflexive"}:
        return "IRV"
    if roles <= {"vector", "VERB", "AUX"}:
        return "MVC"
    is_light = words.lemmas[verb] in knowledge.profile.verbalizers
    return "LVC.full" if is_light and len(others) == 1 and roles <= {"noun", "x"} else "VID"
