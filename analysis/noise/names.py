"""What a metric's name says of its noise, beyond what the registry lists."""

import re
from functools import cache

from sigaudit.corpus.registry.metrics import Metric, MetricKind, look_up_metric
from sigaudit.corpus.terms import MetricFamily

_OUTCOMES = (
    "success|solve|resol|pass|completion|hit|refus|reject|abstention|jailbreak|hallu|detection|compliance"
    "|violation|collision|crash|failure|validity|match|execution|compil|answer|acceptance|correct|verif|fool"
)
# The first that fits a whole name decides. Each is tried only where the registry gives no kind.
_LIKE = {
    "Win rate": r".*win ?rate.*|(?:lc[ .-]*)?wr|lc|wins?|preference (?:rate|percentage)",
    "ROUGE": r"rouge-?(?:1|2|l|lsum) f(?:1|-?value|-?score|-?measure)?|r-?l",
    "Pearson correlation": r"(?:pearson|spearman|kendall|matthew).*corr.*|τ ?[abc]",
    "R@1": r"[it]r@\d+",
    "NDCG@10": r"n@\d+",
    "Micro-F1": r"[µμ]-?f1",
    "F1": r"(?:arg|tri|trig)-[ic]|(?:exact|partial) match f1?|(?:ign|eb|[co]) ?f1|fβ",
    "mDice": r"(?:mean|average|avg\.?) (?:dice|dsc)(?: score)?",
    "Success rate": (
        rf"(?:[\w-]+ )?(?:{_OUTCOMES})[a-z.]* (?:rate|ratio)|(?:percent(?:age)? )?(?:(?:re)?solved|correct)"
        r"|asr|ex|exec|exec\.? acc\.?|execution match|a@\d+|chair ?s|.*(?:detection|pairwise) accuracy\)?"
        r"|top-1 [\w/]+ accuracy|percent(?:age)? agreement.*"
    ),
}
# Listed metrics that are a mean of scores from 0 to 1, one for each item, but have no fitted family.
_ITEM_MEANS = frozenset(
    "dice iou ssim meteor sari gleu spice parent bertscore codebleu anls spl stoi mc2 factcc pck "
    "slot-accuracy pixel-accuracy bleu-1 bleu-2 bleu-3 rep-2 rep-3 rep-4".split()
)
# A share of one class's items, a correlation, a count or a quantity: none is such a mean.
_NO_ITEM_MEAN = re.compile(
    r"AP|AR|AU[A-Z]|[PRS]Q|MOT|FAR|TPR|FPR|F1|MI\b|mR|CC\b|(?i:prec|recall|sensi|posit|auc|roc|balanced"
    r"|macro|worst|g-?mean|h-?(?:mean|score)|corr|odds|norm\b|len\b|[ρτκ#∆Δ°]"
    r"|number|count|length|size|time|step|token|speed|gain|improv|change|ratio|return|reward|rank|elo|dist"
    r"|divers|entropy|sparsity|\((?!%|avg)|ppl|perplex|psnr|snr|db\b)"
)
_IS_SHARE = re.compile(r"(?i)%|\brate\b|percent")
_QUANTITY = re.compile(r"\((?:[cm]?m|px|deg|°|rad|m?s)\)|(?i:\b(?:pos|rot|trans|p[12])\.? err)")


@cache
def noise_metric(name: str, family: str | None = None) -> Metric:
    """Return the named metric, with the kind and id of a listed one if its scores vary like that one's.

    `family` is the interpretation's. It can make a share of items of a metric that nothing else knows.
    """
    metric = look_up_metric(name)
    if _QUANTITY.search(name):  # "Error (m)" is no error rate
        return Metric(name, MetricFamily.OTHER, metric.higher_is_better)
    if metric.kind is not None:
        return metric
    bare = re.sub(r"[(\[]?%[)\]]?|[↑↓]", "", name).strip().casefold()
    for listed, pattern in _LIKE.items():
        if re.fullmatch(pattern, bare):
            like = look_up_metric(listed)
            return metric._replace(family=metric.family or like.family, kind=like.kind, id=like.id)
    if family == MetricFamily.PROPORTION:
        return metric._replace(family=MetricFamily.PROPORTION, kind=MetricKind.ACCURACY, id="accuracy")
    return metric


def is_item_mean(metric: Metric) -> bool:
    return metric.id in _ITEM_MEANS


def may_be_item_mean(metric: Metric, higher_is_better: bool) -> bool:
    """Whether an unlisted metric looks like a share or a score. Lower is mostly better for a quantity."""
    is_unlisted = metric.family is None and not _NO_ITEM_MEAN.search(metric.name)
    return is_unlisted and (higher_is_better or bool(_IS_SHARE.search(metric.name)))
