"""The Lexical Markup Framework: WN-LMF, the extended dialect, and one validator for both."""

from .validation import validate
from .validation.report import Finding, Report

__all__ = ["Finding", "Report", "validate"]
