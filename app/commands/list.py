"""`sigaudit list`."""

import json

import typer

from sigaudit.commands import options as shared
from sigaudit.commands.output import tell
from sigaudit.corpus.seeds import DEFAULT_SEED
from sigaudit.corpus.text import count, printable


def command(
    sources: shared.SourcesArgument,
    as_json: shared.JsonOption = False,
    limit: shared.LimitOption = None,
    sample: shared.SampleOption = None,
    seed: shared.SampleSeedOption = DEFAULT_SEED,
    refresh: shared.RefreshOption = False,
) -> None:
    """Show which papers a source means, without fetching them."""
    from sigaudit.api.list import list_papers

    frame = list_papers(sources, limit=limit, sample=sample, seed=seed, refresh=refresh)
    papers, notes = json.loads(frame.to_json(orient="records")), frame.attrs["notes"]
    if as_json:
        typer.echo(json.dumps({"papers": papers, "notes": notes}, indent=2))
        return
    width = max(len(paper["paper_id"]) for paper in papers)
    for paper in papers:
        remarks = ["[retracted]" if paper["retracted"] else None, paper["reason"] and f"[{paper['reason']}]"]
        words = [f"{paper['paper_id']:{width}}", paper["year"], paper["title"] or paper["location"], *remarks]
        typer.echo(printable("  ".join(str(word) for word in words if word)))
    for note in notes:
        tell(note)
    tell(f"{count(len(papers), 'paper')}.")
