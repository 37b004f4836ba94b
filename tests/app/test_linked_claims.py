"""The second request of `check --llm`: a model links claims to cells, and code does the arithmetic."""

import json
import re

import pytest

import sigaudit
from sigaudit.extract.interpreters.llm.claims import ask_for_links, parts_of
from sigaudit.extract.interpreters.llm.providers import Reply
from support.documents import document, table
from support.models import Error, Said, source, valid

RESULTS = table(
    "Table 1: Results.",
    ["Model", "Dune", "Marsh", "Error"],
    ["Ash", "61.24", "70.41", "9.13"],
    ["Birch", "63.91", "74.88", "8.35"],
    ["Lark", "66.41", "73.05", "7.42"],
)


def contest(own, *rivals, higher=True):
    return {"own": f"t1:{own}", "rivals": [f"t1:{one}" for one in rivals], "higher": higher}


def links(*contests, claim="c1"):
    return {"links": [{"claim": claim, "contests": list(contests)}]}


def asked(sentence, reply, context=32_768):
    paper = document(RESULTS, sentence)
    reply = reply if isinstance(reply, Reply) else Reply(f"```json\n{json.dumps(reply)}\n```", "finished")
    found, faults = ask_for_links(paper, parts_of(paper, context), lambda _: reply, context)
    return [(one.form, one.printed, one.expected) for one in found], [one.cause for one in faults]


OVER_BEST = [contest("r2c1", "r0c1", "r1c1")]
EVERYWHERE = [*OVER_BEST, contest("r2c2", "r0c2", "r1c2"), contest("r2c3", "r0c3", "r1c3", higher=False)]


@pytest.mark.parametrize(
    ("sentence", "contests", "right", "wrong", "slip"),
    [
        ("We reach {} on sand.", [contest("r2c1")], "66.4", "67.9", ("quoted_score", "67.9", "66.4")),
        ("We average {}.", [contest("r2c1"), contest("r2c2")], "69.7", "71.2", ("mean", "71.2", "69.7")),
        ("We lead by {} on sand.", OVER_BEST, "2.5", "4.1", ("difference", "4.1", "2.5")),
        ("We lead by {} on sand.", OVER_BEST, "3.91%", "3.91 points", ("points", "3.91", "2.50")),
        ("In Table 1 we win on {} tasks.", EVERYWHERE, "2 of 3", "all", ("wins", "all", "2 of 3")),
    ],
)
def test_code_does_the_arithmetic(sentence, contests, right, wrong, slip):
    assert asked(sentence.format(right), links(*contests)) == ([], [])
    assert asked(sentence.format(wrong), links(*contests)) == ([slip], [])


@pytest.mark.parametrize(
    ("sentence", "contests"),
    [
        ("We reach 73.05 on sand.", [contest("r2c1")]),  # another cell has it
        ("We use a rate of 0.001.", [contest("r2c1")]),
        ("We lead by 5.2 on sand.", OVER_BEST),  # over another of the rivals
        ("We lead by 9.9 on sand.", [contest("r2c1", "r2c1")] * 2),
        ("In Table 1 we win on all four tasks.", EVERYWHERE),
        ("We reach 67.9 on sand.", []),
    ],
)
def test_a_link_that_cannot_be_right_accuses_nobody(sentence, contests):
    assert asked(sentence, links(*contests)) == ([], [])


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (links(contest("r9c1")), "invalid"),
        (links(contest("r2c1"), claim="c7"), "invalid"),
        ({"links": 3}, "invalid"),
        (Reply("No.", "finished"), "invalid"),
        (Reply("{", "cut off"), "cut off"),
        (Reply("", "refused"), "refused"),
    ],
)
def test_a_bad_reply_gives_its_cause_and_no_slip(reply, cause):
    found, (fault,) = asked("We reach 67.9 on sand.", reply)
    assert not found and cause in fault


def test_many_claims_are_asked_about_in_parts_that_fit():
    paper = document(RESULTS, *(f"We reach 6{at % 10}.5 in trial {at}. " * 2 for at in range(100)))
    parts = parts_of(paper, 4096)
    assert [mark for part in parts for mark in part.claims] == [f"c{at}" for at in range(1, 201)]
    assert ask_for_links(paper, parts, lambda _: Reply('{"links":[]}', "finished"), 4096) == ([], [])
    assert "did not fit" in asked("We reach 67.9 on sand.", links(), context=500)[1][0]


@pytest.mark.parametrize("provider", ["openai", "anthropic", "ollama"])
def test_check_asks_a_second_time_with_the_scores_hidden(models, tmp_path, provider):
    (paper := tmp_path / "tern.tex").write_text(source("Tern", words="It reaches 48.5, from 12.25 or so."))
    models.script(valid, Said(links(contest("r2c1"))))
    checked = sigaudit.check_paper(paper, **models.options(provider))
    (question,) = (one for one in checked.questions if one.finding_id in checked.linked)
    assert (question.kind, question.printed, question.expected) == ("claim_contradicted", "48.5", "84.0")
    assert "language model linked" in question.explanations[0] and "tern.tex:1" in question.locator
    assert "It reaches ⟦c1⟧" in (prompt := models.asked[1].prompt)
    assert not re.search(r"48\.5|12\.25|84\.0|91\.6", prompt)
    assert sigaudit.check_paper(paper, **models.options(provider)) == checked and len(models.asked) == 2


def test_links_change_no_comparison_and_do_not_fail_strict(models, cli, tmp_path):
    (paper := tmp_path / "tern.tex").write_text(source("Tern", words="It reaches 48.5."))
    models.script(valid, Error(400, {"error": "Unreadable input"}))
    unlinked = sigaudit.check_paper(paper, **models.options())
    assert unlinked.linked == () and "not linked to their cells, as the server" in unlinked.answer_faults[0]
    models.script(Said(links(contest("r2c1"))))
    run = cli("check", paper, *models.flags(), "--strict")
    assert run.returncode == 0 and "says 48.5" in run.stdout and "Sending 1 claim" in run.stderr
    assert sigaudit.check_paper(paper, **models.options()).comparisons == unlinked.comparisons
