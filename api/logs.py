"""A server's log: one JSON object a line on standard error, so that no text can pass for a line of its own."""

import json
import logging
import re
from datetime import UTC, datetime
from typing import Any

from ..review.users import TOKEN_PREFIX

_TOKEN = re.compile(rf"{TOKEN_PREFIX}[-\w]{{32,}}", re.ASCII)


class JsonLines(logging.Formatter):
    """`extra={"fields": {...}}` adds to a line. Whatever looks like a token is left out."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "message": record.getMessage().strip(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        # In ASCII, which also escapes Unicode's line separators and a terminal's control characters.
        return _TOKEN.sub("[token]", json.dumps(line))


def configuration(supervising: bool) -> dict[str, Any]:
    """For `logging.config.dictConfig`. uvicorn tells of a worker's death only at the level of information."""
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"json": {"()": JsonLines}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        "loggers": {"indonet": {"level": "INFO"}, "uvicorn": {"level": "INFO" if supervising else "WARNING"}},
    }
