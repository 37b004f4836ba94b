"""The domain analysis of a user's own table."""

from collections import Counter
from dataclasses import replace

from sigaudit.analysis.domains.audit import study_pairs
from sigaudit.analysis.domains.differences import table_differences
from sigaudit.analysis.domains.options import DomainOptions, named
from sigaudit.analysis.domains.results import DomainResults
from sigaudit.corpus.errors import InputError
from sigaudit.corpus.records.schema import to_frame
from sigaudit.corpus.terms import Domain
from sigaudit.corpus.user_csv import UserTable
from sigaudit.inputs.domains.pairing import pair_rows, stated_tests
from sigaudit.inputs.domains.rows import read_rows
from sigaudit.inputs.domains.units import with_units


def study_table(table: UserTable, request: DomainOptions) -> DomainResults:
    rows, dropped = read_rows(table, pairs_named=bool(request.pairs))
    rows, notes = with_units(table, rows, request.lower_is_better)
    differences = table_differences(rows, request)
    if differences and not request.pairs and not set(Domain) <= set(rows["domain"]):
        result = study_pairs(to_frame("domain_pairs"), to_frame("comparisons"), seed=request.seed)
        return replace(result, differences=differences, notes=(*table.notes, *notes))
    pairs, alone = pair_rows(table, rows, request.pairs)
    if pairs.empty:
        raise InputError(
            f"{table.source} has no system with a score both in and out of domain on one metric. Check that "
            "names are spelt alike in both, or compare two systems across data sets with --systems."
        )
    if len(alone):
        notes.append(f"Scored in only one domain, so left out there: {named(alone['system'])}.")
    dropped += Counter({"scores with no partner in the other domain": len(alone)})
    result = study_pairs(pairs, stated_tests(rows), seed=request.seed, from_user=True, dropped=dropped)
    return replace(result, differences=differences, notes=(*table.notes, *notes))
