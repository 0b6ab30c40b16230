"""The relation labels that restrictions use."""

# Place a UW among others: kind, instance, synonym, part, antonym, field and component of meaning.
_DEFINING = frozenset({"icl", "iof", "equ", "pof", "ant", "fld", "com"})

# The participants and circumstances of an event or state. `asp`, `rec` and `val` are U++'s.
ARGUMENT_LABELS = frozenset(
    {
        *("agt", "aoj", "obj", "ben", "cag", "cao", "cob", "ptn", "rec"),
        *("ins", "met", "man", "gol", "src", "via", "opl", "plc", "plf", "plt", "scn"),
        *("tim", "tmf", "tmt", "dur", "pur", "rsn", "con", "bas", "asp", "val"),
    }
)

_JOINING = frozenset({"and", "or", "int", "cnt", "coo", "seq", "fmt", "frm", "to"})
_MODIFYING = frozenset({"mod", "nam", "per", "pos", "qua"})
# Physical and logical place, from the early UNL that CFILT's dictionary still follows in part.
_EARLY = frozenset({"ppl", "lpl"})

LABELS = _DEFINING | ARGUMENT_LABELS | _JOINING | _MODIFYING | _EARLY
