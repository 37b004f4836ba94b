"""Audit the statistics in a venue's papers.

The names in `__all__` are the public API; every submodule is internal. They load on first use,
so that `sigaudit --help` does not wait for the scientific stack.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sigaudit.api.audit import audit as audit
    from sigaudit.api.audit import report as report
    from sigaudit.api.check import check_paper as check_paper
    from sigaudit.api.compare import compare_systems as compare_systems
    from sigaudit.api.curves import fit_curves as fit_curves
    from sigaudit.api.domains import analyse_domains as analyse_domains
    from sigaudit.api.extract import extract_papers as extract_papers
    from sigaudit.api.list import list_papers as list_papers
    from sigaudit.api.loading import load as load
    from sigaudit.api.pvalues import analyse_pvalues as analyse_pvalues
    from sigaudit.api.statistics import adjust_pvalues as adjust_pvalues
    from sigaudit.api.statistics import false_alarm_chance as false_alarm_chance
    from sigaudit.api.statistics import mcnemar_bounds as mcnemar_bounds
    from sigaudit.api.statistics import mcnemar_test as mcnemar_test
    from sigaudit.api.statistics import posterior_bound as posterior_bound
    from sigaudit.api.statistics import sign_test as sign_test
    from sigaudit.api.tables import read_tables as read_tables
    from sigaudit.corpus.errors import SigauditError as SigauditError

_HOMES = {
    "SigauditError": "corpus.errors",
    "adjust_pvalues": "api.statistics",
    "analyse_domains": "api.domains",
    "analyse_pvalues": "api.pvalues",
    "audit": "api.audit",
    "check_paper": "api.check",
    "compare_systems": "api.compare",
    "extract_papers": "api.extract",
    "false_alarm_chance": "api.statistics",
    "fit_curves": "api.curves",
    "list_papers": "api.list",
    "load": "api.loading",
    "mcnemar_bounds": "api.statistics",
    "mcnemar_test": "api.statistics",
    "posterior_bound": "api.statistics",
    "read_tables": "api.tables",
    "report": "api.audit",
    "sign_test": "api.statistics",
}

__all__ = list(_HOMES)


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:  # so that a user's type checker still reports a misspelt name

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'sigaudit' has no attribute {name!r}")
        return getattr(import_module(f"sigaudit.{_HOMES[name]}"), name)
