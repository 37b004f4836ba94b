import pytest

from support.documents import RULE, passage, table
from support.scores import cue, scores_of

LETTERS = {"proposed": "P", "baseline": "B", "other": "O", None: "?"}


def listing(*labels, caption="Table 1: Test accuracy.", falling=False):
    """Scores rise down the table. A label that ends in a colon is a section's title."""
    rows, value = [], 70.1
    for label in labels:
        if label is RULE or label.endswith(":"):
            rows.append(label if label is RULE else label[:-1])
        else:
            value += -1 if falling else 1
            rows.append([label, f"{value:.1f}"])
    return table(caption, ["Model", "Acc."], *rows)


def roles(*parts, title=None):
    return "".join(LETTERS[score.role] for score in scores_of(*parts, title=title))


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (["Wren", "Lark (ours)", "Human"], "BPO"),
        (["This work", "Wren (Vale, 2019)", "Finch [12]"], "PBB"),
        (["Vale et al.", "Wren (our reimplementation)", "Proposed"], "BBP"),
        (["Ours: baseline", "Ours: adversarial"], "BP"),
        (["Baseline", "Baseline + ours", "Ours (oracle)"], "BPO"),
        (["Prior work:", "Wren", "Finch", "Our models:", "Small", "Large"], "BBPP"),
        (["Wren [1]", "Ours", "w/o copying", "- gating", "+ reranking"], "BPPPP"),
        (["Wren [1]", "Finch [2]", RULE, "Small reader", "Large reader"], "BBPP"),
        (["Wren [1]", "Finch [2]", "Ours", RULE, "Wren (ensemble)", "Ours (ensemble)"], "BBPBP"),
        (["Logistic regression", "Random forest", "XGBoost", "Starling"], "BBBP"),
        (["Transformer", "+ coverage", "+ coverage + copying"], "BPP"),
        (["Wren [1]", "Parser, dynamic oracle (ours)"], "BP"),
    ],
)
def test_labels_and_their_order_give_roles(labels, expected):
    assert roles(listing(*labels)) == expected


@pytest.mark.parametrize(
    "abstract",
    [
        "We propose LARK, a reader for long texts.",
        "We present a Layered Attention Reader with Keys (LARK) for long texts.",
        "We introduce a new reader, called LARK, for long texts.",
        "Long texts are hard. We refer to the resulting reader as LARK.",
        "We develop a simple method, LARK, for long texts.",
    ],
)
def test_the_abstract_introduces_the_own_name(abstract):
    rows = listing("600D LARK-small", "LARKLARGE", "Wren + LARK", "Wren", "Finch")
    assert roles(passage(abstract, kind="abstract"), rows) == "PPPBB"


def test_the_title_introduces_the_own_name_and_the_cue_says_so():
    scores = scores_of(listing("Lark", "Larking", "Wren w/o Lark"), title="Lark: Reading Long Texts")
    assert [score.role for score in scores] == ["proposed", "baseline", "baseline"]
    assert cue(scores[0], "role") == "“Lark” heads the title"


def test_a_backbone_that_the_authors_call_theirs_is_not_their_system():
    abstract = passage("We propose GateNet. Our LSTM has two layers.", kind="abstract")
    assert roles(abstract, listing("GateNet", "LSTM", "LSTM + attention")) == "PBB"


def test_a_cited_row_stays_a_baseline_though_it_holds_the_own_name():
    rows = listing("Slow LARK (Vale, 2019)", "LARK + WrenVec [4]", "LARK with Vale (2019) attention")
    assert roles(rows, title="LARK: Reading Long Texts") == "BPP"


def test_citations_in_the_prose_mark_baselines():
    prose = "We compare with WrenNet (Vale et al., 2019) and FinchNet [7]."
    assert roles(prose, listing("WrenNet", "FinchNet", "Slow reader")) == "BBP"


def test_the_caption_explains_marks_on_labels():
    caption = "Table 1: Test accuracy. † marks our models; ‡ are taken from Vale (2019)."
    assert roles(listing("Slow reader†", "Wren‡", caption=caption)) == "PB"


def test_an_ablation_study_holds_no_baseline():
    assert roles(listing("LSTM", "Mean pooling", "Max pooling", caption="Table 1: Ablation study.")) == "PPP"


def test_roles_carry_over_to_other_tables():
    main = listing("Wren [1]", "Finch [2]", "Slow reader (ours)")
    assert roles(main, listing("Slow reader", "Wren", caption="Table 2: Accuracy on long texts.")) == "BBPPB"


def test_a_later_table_without_rivals_lists_own_variants():
    main = listing("Wren [1]", "Finch [2]", "Lark (ours)")
    assert roles(main, listing("Lark", "Shared encoder", caption="Table 2: Accuracy.")) == "BBPPP"


def test_a_study_of_common_architectures_beside_the_main_table_is_the_authors_own():
    main = listing("Wren [1]", "Finch [2]", "Lark (ours)")
    assert roles(main, listing("LSTM", "GRU", "Pooled GRU", caption="Table 2: Accuracy.")) == "BBPPPP"


def test_no_own_system_is_guessed_in_a_study_of_many_conditions():
    header = ["Model", *(f"{share}% noise" for share in range(17))]
    rows = [["LSTM", *["70.5"] * 17], ["GRU", *["71.5"] * 17], ["Pooled GRU", *["72.5"] * 17]]
    assert "P" not in roles(table("Table 1: Accuracy.", header, *rows))


def test_a_guess_that_never_wins_is_left_open():
    assert roles(listing("Logistic regression", "Random forest", "Starling", falling=True)) == "BB?"


def test_rows_that_are_no_systems_get_no_role():
    rows = table("Table 1: Precision by class.", ["", "P"], ["Greeting", "70.1"], ["Farewell", "80.2"])
    assert roles(rows) == "??"


def test_a_modifier_is_named_after_the_system_that_it_changes():
    scores = scores_of(listing("3. Wren† (Vale, 2019)", "+ copying"))
    assert [score.system for score in scores] == ["Wren", "Wren + copying"]


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (["Vale et al. (2016)", "Moor (2017)", "Transformer"], "BBP"),
        (["Wren [1]", "Finch [2]", "Deep reader", RULE, "Tern [3]", "Deep reader (ensemble)"], "BBPBP"),
        (["Wren [1]", "Wren + mixing", RULE, "Finch [2]", "Finch + mixing"], "BPBP"),
        (["Wren [1]", "Finch [2]", RULE, "CNN-rand", RULE, "CNN-static"], "BBPP"),
        (["Wren", "Finch", RULE, "Gated reader", "Deep reader"], "BBPP"),
        (["Wren [1]", "This work:", "Base", "Large + WrenVec (Vale, 2018)"], "BPP"),
        (["Baselines:", "Wren", "Finch", RULE, "Gated reader"], "BBP"),
        (["Wren [1]", "Finch [2]", "DRN-small", "DRN (ours)"], "BBPP"),
        (["Wren [1]", "Finch [2]", "Word reader", "Full model"], "BBPP"),
        (["Wren [1]", "Ours", RULE, "Words only", "KiteNet"], "BPPB"),
        (["Ours", RULE, "Wren [1]", "w/o attention"], "PBB"),
        (["Wren", RULE, "Our Wren"], "BP"),
        (["Wren (ACL 2018)", "Finch [2]", "Reader (d = 2000)", "Reader (on WMT 2014)"], "BBPP"),
        (["1st place", "Our run 1", "Our base model"], "BPP"),
        (["Ours vs. Wren", "Wren [1] vs. Finch [2]"], "OO"),
    ],
)
def test_citations_blocks_and_kinship_give_roles(labels, expected):
    assert roles(listing(*labels)) == expected


@pytest.mark.parametrize(
    ("caption", "labels", "expected"),
    [
        ("Accuracy with different embeddings.", ["Random", "GloVe", "word2vec"], "PPP"),
        ("Dev accuracy.", ["Our model", "Shared encoder"], "PP"),
        ("Accuracy.", ["Lexical", "Syntactic", "Both"], "PPP"),
        ("Ablation study.", ["Lark", "- WrenVec (Vale, 2018)", "Base"], "PPP"),
        ("Accuracy of different encoders.", ["LSTM", "Lark"], "BP"),
        ("Comparison with the top teams.", ["Kite", "Tern", "Lark"], "BBP"),
        ("Accuracy.", ["KiteNet", "Lark"], "BP"),
        ("Accuracy on SNLI.", ["Bag of words", "Lark"], "BP"),
    ],
)
def test_a_second_table_holds_variants_or_new_rivals(caption, labels, expected):
    main = listing("Wren [1]", "Finch [2]", "Lark (ours)", caption="Table 1: Accuracy on RTE.")
    assert roles(main, listing(*labels, caption=f"Table 2: {caption}"))[3:] == expected


def test_the_caption_places_the_own_block():
    caption = "Table 1: Accuracy of our models (top) and of others."
    assert roles(listing("Gated reader", "Deep reader", RULE, "Wren", "Finch", caption=caption)) == "PPBB"


def test_a_row_that_the_caption_calls_an_oracle_is_no_baseline():
    caption = "Table 1: Accuracy. * is an oracle, since it sees the answer."
    assert (
        roles(
            table(caption, ["Model", "Acc."], ["Wren [1]", "96.1*"], ["Finch [2]", "70.1"], ["Ours", "72.1"])
        )
        == "OBP"
    )


def test_a_table_of_baselines_alone_has_no_own_system():
    assert "P" not in roles(listing("LSTM", "+ attention", caption="Table 1: Baseline results."))


def test_a_coined_name_is_a_rival_unless_a_rule_sets_it_with_the_own_system():
    assert roles(listing("Wren [1]", "Ours", "KiteNet")) == "BPB"
    assert roles(listing("Wren [1]", RULE, "Ours", "KiteNet")) == "BPP"
