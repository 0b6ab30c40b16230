"""Every limit on input, in one table. docs/limits.md lists them."""

from dataclasses import dataclass

from .errors import LimitExceeded

MIB = 1024 * 1024


@dataclass(frozen=True, slots=True)
class Limit:
    name: str
    value: int
    unit: str

    def check(self, amount: float, what: str) -> None:
        """Refuse `what` if its amount is past the limit."""
        if amount > self.value:
            raise LimitExceeded(f"{what} is past the limit on {self.name}: {self.value:,} {self.unit}")


WORD = Limit("a word or id", 1_000, "characters")
NOTE = Limit("a gloss or note typed in an edit", 10_000, "characters")
TEXT = Limit("running text in one call", 1_000_000, "characters")
PAGE_TEXT = Limit("running text on the translation page", 20_000, "characters")
BATCH = Limit("a batch", 100_000, "items")
PAGE = Limit("a page of results", 10_000, "items")
REQUEST_BODY = Limit("a request body", 16 * MIB, "bytes")
UPLOAD = Limit("an uploaded file", 1024 * MIB, "bytes")
STORED_CORPORA = Limit("all uploaded corpora together", 20 * 1024 * MIB, "bytes")
JOB_QUEUE = Limit("jobs waiting or running", 100, "jobs")
JOB_TIME = Limit("a job's time", 2 * 60 * 60, "seconds")
DOWNLOADS = Limit("exports that one server process writes at once", 4, "exports")
EXPANDED_FILE = Limit("a file once unpacked", 8192 * MIB, "bytes")
ARCHIVE_MEMBERS = Limit("the files of an archive", 100_000, "files")
ARCHIVE_NESTING = Limit("archives inside archives", 3, "levels")
LINE = Limit("a line of a lexicon file", 1_000_000, "characters")
CORPUS_LINE = Limit("a line of a corpus", 64_000_000, "characters")
WORD_PAIRS = Limit("pairs of words in aligned lines", 500_000_000, "pairs")
NESTING = Limit("nesting in XML, KIF or a Universal Word", 100, "levels")
SPARQL_QUERY = Limit("a SPARQL query", 100_000, "characters")
SPARQL_TIME = Limit("a SPARQL query's time", 20, "seconds")
SPARQL_MEMORY = Limit("a SPARQL query's memory", 1024 * MIB, "bytes")
SPARQL_RESULT = Limit("a SPARQL result", 64 * MIB, "bytes")
SPARQL_QUEUE = Limit("the SPARQL queue", 32, "queries")
