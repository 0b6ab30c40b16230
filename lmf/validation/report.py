"""What validation answers with. The HTTP body is a Report as JSON."""

from collections import Counter
from dataclasses import dataclass

from .codes import CODES, Severity

# A large wordnet can repeat one fault a hundred thousand times.
LISTED_PER_CODE = 1000
_MESSAGE_LENGTH = 500


@dataclass(slots=True)
class Finding:
    code: str
    severity: Severity
    line: int
    # The id of the element that it is about; empty where there is none.
    subject: str
    message: str
    mend: str


@dataclass(slots=True)
class Report:
    file: str
    # Such as `WN-LMF 1.4`.
    dialect: str
    # True when there are no errors.
    valid: bool
    errors: int
    warnings: int
    # All findings by code, even those past the number that is listed.
    counts: dict[str, int]
    # Errors first, then by line.
    findings: list[Finding]


class Findings:
    """Where checks put what they find."""

    def __init__(self, listed_per_code: int = LISTED_PER_CODE) -> None:
        self._listed_per_code = listed_per_code
        self._counts: Counter[str] = Counter()
        self._listed: list[Finding] = []

    def add(self, code: str, line: int, message: str, subject: str = "") -> None:
        self._counts[code] += 1
        if self._counts[code] <= self._listed_per_code:
            severity, mend = CODES[code]
            if len(message) > _MESSAGE_LENGTH:
                message = message[:_MESSAGE_LENGTH] + "…"
            self._listed.append(Finding(code, severity, line, subject[:_MESSAGE_LENGTH], message, mend))

    def report(self, file: str, dialect: str) -> Report:
        errors = sum(count for code, count in self._counts.items() if CODES[code].severity == "error")
        listed = sorted(
            self._listed, key=lambda found: (found.severity, found.line, found.code, found.message)
        )
        counts = {code: self._counts[code] for code in CODES if code in self._counts}
        return Report(file, dialect, not errors, errors, self._counts.total() - errors, counts, listed)
