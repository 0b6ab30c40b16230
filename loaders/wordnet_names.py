"""What the numbers and symbols of WordNet's data files stand for."""

# By number, as lexnames(5) fixes them.
_LEXNAMES = """
adj.all adj.pert adv.all noun.Tops noun.act noun.animal noun.artifact noun.attribute noun.body
noun.cognition noun.communication noun.event noun.feeling noun.food noun.group noun.location noun.motive
noun.object noun.person noun.phenomenon noun.plant noun.possession noun.process noun.quantity
noun.relation noun.shape noun.state noun.substance noun.time verb.body verb.change verb.cognition
verb.communication verb.competition verb.consumption verb.contact verb.creation verb.emotion verb.motion
verb.perception verb.possession verb.social verb.stative verb.weather adj.ppl
"""
LEXICOGRAPHER_FILES = tuple(_LEXNAMES.split())

# Pointer symbol -> (relation type, subtype).
POINTERS = {
    "!": ("antonym", ""),
    "@": ("hypernym", ""),
    "@i": ("instance_hypernym", ""),
    "~": ("hyponym", ""),
    "~i": ("instance_hyponym", ""),
    "#m": ("holo_member", ""),
    "#s": ("holo_substance", ""),
    "#p": ("holo_part", ""),
    "%m": ("mero_member", ""),
    "%s": ("mero_substance", ""),
    "%p": ("mero_part", ""),
    "=": ("attribute", ""),
    "+": ("derivation", ""),
    ";c": ("domain_topic", ""),
    "-c": ("has_domain_topic", ""),
    ";r": ("domain_region", ""),
    "-r": ("has_domain_region", ""),
    ";u": ("exemplifies", ""),
    "-u": ("is_exemplified_by", ""),
    "*": ("entails", ""),
    ">": ("causes", ""),
    "^": ("also", ""),
    "$": ("similar", "verb_group"),
    "&": ("similar", ""),
    "<": ("participle", ""),
    "\\": ("pertainym", ""),
}
