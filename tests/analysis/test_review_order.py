from dataclasses import replace

from sigaudit.analysis.findings import Finding
from sigaudit.analysis.review_order import rank_numbers
from sigaudit.corpus.dataset.dataset import Dataset
from support.corrections import small_paper


def test_questions_come_first_then_narrow_gains_and_p_values_near_the_threshold():
    paper = small_paper()
    printed = {"near": ("=", 0.049), "far": ("=", 0.9), "bound": ("<", 0.05), "zero": ("=", 0.0)}
    pvalues = tuple(
        replace(paper.pvalues[0], pvalue_id=f"p:{name}", comparator=sign, value=value)
        for name, (sign, value) in printed.items()
    )
    question = Finding(
        finding_id="f", paper_id="p", kind="k", question="Why?", explanations=(), score_ids=("p:Old-web",)
    )
    ranked = rank_numbers(Dataset.from_extractions([replace(paper, pvalues=pvalues)]), [question])
    assert [record_id[2:] for record_id in ranked["record_id"]] == [
        *("Old-web", "near", "Ours-web", "Strong-web", "Ours-news", "Strong-news"),
        *("far", "zero", "Old-news", "bound"),
    ]


def test_an_empty_dataset_has_nothing_to_rank():
    assert rank_numbers(Dataset.from_extractions([]), []).empty
