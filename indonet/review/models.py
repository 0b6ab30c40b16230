"""What the review desk keeps and answers with. Stored as JSON, so a new field needs a default."""

from dataclasses import dataclass, field
from typing import Literal

Verdict = Literal["accept", "reject"]
# `disputed`: no verdict, type or form has a majority. `linked`: accepted, and in the lexicon through review.
Status = Literal["open", "accepted", "rejected", "disputed", "linked"]
JobState = Literal["queued", "running", "done", "failed", "cancelled"]

SAMASA = ("avyayibhava", "tatpurusha", "karmadharaya", "dvigu", "dvandva", "bahuvrihi")


@dataclass(slots=True)
class User:
    name: str
    # The tokens that have not been revoked.
    tokens: int


@dataclass(slots=True)
class Corpus:
    id: int
    name: str
    lang: str
    size: int
    owner: str
    time: str


@dataclass(slots=True)
class Order:
    """What a job is to do: extract from a corpus, or rank another job's candidates by the decisions so far."""

    corpus: int
    # The corpus's translation, line by line.
    parallel: int | None = None
    types: list[str] = field(default_factory=list)
    top: int | None = None
    min_count: int | None = None
    reranks: int | None = None


@dataclass(slots=True)
class Job:
    id: int
    order: Order
    lang: str
    owner: str
    time: str
    state: JobState
    stage: str
    progress: float
    # Why it failed, or what a finished run has to remark.
    message: str
    candidates: int


@dataclass(slots=True)
class Judgement:
    """What a reviewer says of an expression. What is not given stays as it was; "" clears the last two."""

    verdict: Verdict
    expression: str = ""
    type: str = ""
    meaning: str | None = None
    samasa: str | None = None


@dataclass(slots=True)
class Decision:
    number: int
    lang: str
    # The search key of the lemmas, by which a decision carries over to later runs.
    key: str
    reviewer: str
    time: str
    judgement: Judgement
    # The curation entry that put the expression into the lexicon.
    entry: str
    # When its reviewer took it back.
    undone: str


@dataclass(slots=True)
class Review:
    """Where an expression stands: each reviewer's present decision, and what they come to."""

    lang: str
    key: str
    status: Status
    expression: str
    type: str
    meaning: str
    samasa: str
    decisions: list[Decision]


@dataclass(slots=True)
class SheetRow:
    line: int
    lang: str
    lemmas: str
    judgement: Judgement
    # From a gold list, whose verdicts are other people's.
    copied: bool = False


@dataclass(slots=True)
class SheetReport:
    rows: int = 0
    decided: int = 0
    unchanged: int = 0
    disputed: list[str] = field(default_factory=list)


@dataclass(slots=True)
class PairAgreement:
    reviewers: tuple[str, str]
    shared: int
    agreed: float
    # Cohen's; None where both always gave the same one verdict, which leaves it undefined.
    kappa: float | None


@dataclass(slots=True)
class Agreement:
    # The expressions that two or more have judged, and Fleiss's kappa over them.
    shared: int
    kappa: float | None
    pairs: list[PairAgreement]
