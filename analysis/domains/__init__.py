"""How much of a score, and of a gain, survives out of domain."""

from sigaudit.analysis.domains.audit import audit_domains
from sigaudit.analysis.domains.results import DomainResults

__all__ = ["DomainResults", "audit_domains"]
