"""How large papers' gains are, whether their test sets could support them, and consistency checks."""

from sigaudit.analysis.gains.audit import audit_gains
from sigaudit.analysis.gains.results import GainsAudit

__all__ = ["GainsAudit", "audit_gains"]
