"""Null CDFs fitted to the gains and p-values that papers report."""

from sigaudit.analysis.curves.audit import audit_curves
from sigaudit.analysis.curves.results import CurvesAudit

__all__ = ["CurvesAudit", "audit_curves"]
