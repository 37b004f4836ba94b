"""Selective reporting: marks that it leaves in a corpus's p-values and in its tables' gains."""

from sigaudit.analysis.selection.audit import audit_selection
from sigaudit.analysis.selection.results import SelectionResult

__all__ = ["SelectionResult", "audit_selection"]
