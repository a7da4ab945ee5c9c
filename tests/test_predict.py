"""A rule is used again: from a file, from a pickle, on a frame, and through scikit-learn."""

import json
import pickle
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from sklearn.exceptions import NotFittedError
from sklearn.multiclass import OneVsRestClassifier
from sklearn.utils.estimator_checks import check_estimator
from test_parsers import damaged
from test_tables import printed

import compac
from compac.answers.classes import CLASSES
from compac.kernel import CompacError, Real
from compac.tools.commands import learn, predict

FIXTURES = Path(__file__).parent / "fixtures"
PLANTS = Path(__file__).parent.parent / "examples/plants.csv"
TRAINING = "h,w,kind\n1,9,cat\n2,3,cat\n8,4,Dog\n9,8,Dog\n"  # Dog when h > 3
BARE = "0,1,9\n0,2,3\n1,8,4\n1,9,8\n"


@pytest.fixture
def predicted(tmp_path):
    def run(training, learning, new, *options):
        for name, text in [("old.csv", training), ("new.csv", new)]:
            (tmp_path / name).write_text(text, "utf-8")
        fit = printed(learn, tmp_path / "old.csv", "--json", "--class", "stump", *learning)
        (tmp_path / "fit.json").write_text(fit)
        return printed(predict, tmp_path / "fit.json", tmp_path / "new.csv", *options)

    return run


@pytest.mark.parametrize("kind", CLASSES)
def test_predict_errs_on_just_the_rows_that_learn_reported(tmp_path, kind):
    words = ["--features", "leaf width"] * CLASSES[kind].on_the_line
    (tmp_path / "fit.json").write_text(
        fit := printed(learn, PLANTS, "--class", kind, "--json", *words)
    )
    found = json.loads(printed(predict, tmp_path / "fit.json", PLANTS, "--json"))
    truth = [line.split(",")[-1] for line in PLANTS.read_text().splitlines()[1:]]
    answers = zip(found["rows"], found["labels"], truth, strict=True)
    assert [row for row, said, true in answers if said != true] == json.loads(fit)["mistakes"]


@pytest.mark.parametrize(
    ("new", "options"),
    [
        ("h,w\n3,9\n3.00000000000000000001,0\n", []),
        ("W;note;H\n9;a;2,5\n0;b;3,5\n", []),
        (",w,h,kind\n0,9,1,\n1,0,7,\n", []),
        ('"w" "h"\n"1" 9 1\n"2" 0 7\n', []),
        ("\n1,9\n7,0\n", []),
        ("a,b\n9,1\n0,7\n", ["--features", "b,a"]),
    ],
)
def test_predict_goes_by_name_and_answers_in_the_files_labels(predicted, new, options):
    assert predicted(TRAINING, ["--positive", "Dog"], new, *options) == "row,kind\n2,cat\n3,Dog\n"


@pytest.mark.parametrize(
    ("training", "learning", "new", "answer"),
    [
        ("leaf width,y\n1,-1\n3,+1\n", [], "Leaf width\n1,5\n2,5\n", "row,y\n2,-1\n3,+1\n"),
        (
            "h,y\n1,a\n2,b\n9,c\n",
            ["--positive", "c", "--one-vs-rest"],
            "h\n0\n",
            "row,y\n2,not c\n",
        ),
        ("2019,2020,y\n1,5,0\n9,5,1\n", ["--header"], "y,2020,2019\n,0,9\n", None),
        ("é (m),y\n1,0\n3,1\n", [], "x,e\u0301 （m）\n0,9\n", "row,y\n2,1\n"),
        (BARE, ["--label", "1"], "0,9,1\n", "row,column 1\n1,1\n"),
        (BARE, ["--label", "1"], "9,1\n", "row,column 1\n1,1\n"),
        ("1,9,0\n9,1,1\n", ["--features", "2"], "9,1\n", "row,column 3\n1,1\n"),
    ],
)
def test_other_layouts(predicted, training, learning, new, answer):
    options = ["--header"] * (answer is None)
    assert predicted(training, learning, new, *options) == (answer or "row,y\n2,1\n")


@pytest.mark.parametrize(
    ("training", "learning", "new", "words"),
    [
        (TRAINING, ["--positive", "Dog"], "w,x\n1,2\n", "no column 'h': give --features"),
        (TRAINING, ["--positive", "Dog"], "h,w,w\n1,2,3\n", "2 columns named 'w'"),
        (TRAINING, ["--positive", "Dog"], "1,2,3\n", "has no header: give --features"),
        (TRAINING, ["--positive", "Dog"], "h,w\n1,2\nNA,3\n", r"row 3, column 1 \(h\)"),
        ("x,x,y\n1,2,0\n3,1,1\n", [], "x,z\n1,2\n", "two features of one name"),
        ("1,2,y\n1,5,0\n9,5,1\n", ["--header"], "2,1\n0,9\n", "--header or --no-header"),
        ("1,2,y\n1,5,0\n9,5,1\n", ["--header"], "a,b\n0,9\n", "no column '1'"),
        (BARE, ["--label", "1", "--features", "2"], "9,1\n", "has no header: give --features"),
        ("h,w,y\n1,2,0\n9,2,1\n", [], "w\n1\n9\n", "no column 'h'"),
        ("h,w,y\n1,2,0\n9,2,1\n", [], "id,h,w\nA,low,low\nB,9,2\n", "row 2, column 2"),
        ("1,0\n9,1\n", [], ",x\n0,9\n1,1\n", "the fit has no names"),
    ],
)
def test_predict_never_guesses_a_column(predicted, training, learning, new, words):
    with pytest.raises(CompacError, match=words):
        predicted(training, learning, new)


@pytest.mark.parametrize(("new", "gap"), [('h\n1\n""\n9\n', 3), ('h\n""\n1\n9\n', 2)])
def test_an_empty_line_is_reported_and_shifts_no_label(predicted, new, gap):
    found = json.loads(predicted("h,y\n1,0\n9,1\n", [], new, "--json"))
    assert (found["rows"], found["labels"]) == ([5 - gap, 4], ["0", "1"])
    assert f"Line {gap}" in found["notes"][0]


@pytest.mark.parametrize("kind", ["stump", "halfspace"])
def test_a_column_that_the_rule_does_not_use_is_not_read(predicted, kind):
    training, new = "w,h,y\n0,1,0\n0,9,1\n", "w,h\nNA,1\n,9\n"
    assert predicted(training, ["--class", kind], new) == "row,y\n2,0\n3,1\n"
    assert predicted(training, ["--class", kind], "h\n1\n9\n") == "row,y\n2,0\n3,1\n"
    fit = compac.learn(pd.DataFrame({"w": [0, 0], "h": [1, 9]}), [0, 1], kind)
    assert fit.predict(pd.DataFrame({"h": [1, 9]})) == [0, 1]
    assert fit.predict([[None, 1], [np.nan, 9]]) == [0, 1]
    with pytest.raises(CompacError, match=r"points\[1\]\[1\]"):
        fit.predict([[0, 1], [0, np.nan]])


@pytest.mark.parametrize("label", [0, 1])
def test_a_rule_with_no_feature_labels_every_row(label):
    fit = compac.learn([[0, 0], [0, 0]], [label, label], "halfspace")
    assert fit.predict([[1, 2], [-3, 4], [None, 0]]) == [label] * 3


def test_rows_that_are_dicts_are_sent_to_a_frame():
    with pytest.raises(CompacError, match=r"points\[0\] is a dict.*DataFrame\(points\)"):
        compac.learn([{"h": 1, "w": 2}, {"h": 3, "w": 2}], [0, 1])


def test_a_label_stays_text(predicted):
    training, learning = 'h,@y\n1,=1+1\n9,"a,\x1b[2J\nb"\n', ["--positive", "=1+1"]
    assert predicted(training, learning, "h\n1\n9\n") == "row,'@y\n2,'=1+1\n3,\"a,\\x1b[2J\\nb\"\n"
    exact = json.loads(predicted(training, learning, "h\n1\n9\n", "--json"))
    assert exact["labels"] == ["=1+1", "a,\x1b[2J\nb"]


def test_each_format_of_a_fit_opens():
    first, second = (
        json.loads(printed(predict, FIXTURES / f"format-1/{n}.json", PLANTS, "--json"))
        for n in ("fit", "fit-with-labels")
    )
    assert second == json.loads((FIXTURES / "format-1/predictions.json").read_text())
    assert first["labels"] == list("0101110101") and "no record of its labels" in first["notes"][0]
    assert second["labels"] == [["no", "yes"][int(bit)] for bit in first["labels"]]


SAVED = json.loads((FIXTURES / "format-1/fit-with-labels.json").read_text())


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format": 2}, "newer compac"),
        ({"index": ["2", "1", "45"]}, '"index"'),
        ({"index": ["0", "0", "45"]}, '"index"'),
        ({"index": ["0", "1"]}, '"index"'),
        ({"class": {"kind": "table"}}, '"class"'),
        ({"features": ["h"]}, '"features"'),
        ({"decimal": ","}, "at `..decimal`"),
        ({"labels": ["yes"]}, "at `..labels`"),
    ],
)
def test_a_damaged_fit_is_refused(tmp_path, change, words):
    (tmp_path / "fit.json").write_text(json.dumps(SAVED | change))
    with pytest.raises(CompacError, match=words):
        printed(predict, tmp_path / "fit.json", PLANTS)


@settings(max_examples=60)
@given(damaged([SAVED]))
def test_no_damage_to_a_fit_gives_a_traceback(tmp_path_factory, document):
    (path := tmp_path_factory.getbasetemp() / "fit.json").write_text(json.dumps(document))
    with suppress(CompacError):
        assert len(printed(predict, path, PLANTS).splitlines()) == 11


@pytest.mark.parametrize(
    "points",
    [np.array([1.0, 2, 3]), ["0.1", Fraction(1, 3), 7], np.array([[1, 0], [2, 0], [3, 0]])],
)
def test_a_fit_pickles(points):
    fit = compac.learn(points, [0, 1, 0])
    before = pickle.loads(pickle.dumps(fit))
    assert repr(before) == repr(fit) == repr(pickle.loads(pickle.dumps(fit)))
    assert before.predict(points) == fit.predict(points) and before.conflict == [0, 1, 2]


def test_a_fit_of_reals_pickles():
    fit = compac.learn([Real.of(2).sqrt(), Real.of(5).sqrt()], [0, 1], "threshold")
    assert pickle.loads(pickle.dumps(fit)).predict([1, 3]) == [0, 1]


@pytest.mark.parametrize("shape", [(4,), (4, 1), (4, 2)])
def test_changing_the_array_changes_no_fit(shape):
    points, labels = np.zeros(shape, order="F"), np.array([False, True, False, False])
    points.T[:] = [1, 2, 3, 0]
    fit, same = compac.learn(points, labels), compac.learn(points.copy(), labels.copy())
    points.T[:], labels[:] = [1, 2, 0, 3], True
    assert repr(fit) == repr(same) and fit.errors == 1


COLUMNS, LABELS = {"a": [1, 2, 8, 9], "b": [9.5, 3.0, 4.0, 1.0]}, [0, 0, 1, 1]


@pytest.fixture(params=["pandas", "polars"])
def frame(request):
    return pytest.importorskip(request.param).DataFrame


def test_a_frames_columns_go_by_name(frame):
    fit = compac.learn(frame(COLUMNS), frame({"y": LABELS})["y"])
    assert fit.predict(frame({"c": list("wxyz"), "b": COLUMNS["b"], "a": COLUMNS["a"]})) == LABELS
    assert fit.predict([[9, 1]]) == [1]
    picked = compac.learn(frame(COLUMNS | {"c": list("wxyz")}), LABELS, features=["b", "a"])
    assert (picked.rule, picked.features, picked.predict([[1, 9]])) == ("a > 3", ("b", "a"), [1])
    for wrong in (["p", "q"], ["B", "A"]):
        with pytest.raises(CompacError, match=f"no columns named '{wrong[0]}'"):
            compac.learn(frame(COLUMNS), LABELS, features=wrong)
    bare = frame(np.array([*COLUMNS.values()]).T)
    renamed = compac.learn(bare, LABELS, features=["p", "q"])
    assert (renamed.rule, renamed.predict(bare[[*bare.columns][::-1]])) == ("p > 3", LABELS)
    assert compac.learn(np.array([*COLUMNS.values()]).T, LABELS).predict(frame(COLUMNS)) == LABELS
    with pytest.raises(CompacError, match="no columns named 'a'"):
        fit.predict(frame({"B": [1], "A": [2]}))
    with pytest.raises(CompacError, match="no columns named 'z'"):
        compac.learn(frame(COLUMNS), LABELS, features=["b", "z"])


def test_a_frame_is_read_exactly_and_its_gaps_are_named(frame):
    assert compac.learn(frame({"n": [2**62, 2**62 + 1], "x": [0.5, 0.5]}), [0, 1]).errors == 0
    assert compac.vc(frame({"p": [0, 0, 1, 1], "q": [False, True, False, True]})).dimension == 2
    with pytest.raises(CompacError, match=r"points\[1\]\[0\]"):
        compac.learn(frame({"n": [1, None]}), [0, 1])
    with pytest.raises(CompacError, match=r"points\[0\]\[0\]"):
        compac.learn(frame({"t": np.array([1, 2], "timedelta64[ms]")}), [0, 1])
    with pytest.raises(CompacError, match=r"labels\[1\]: the label is"):
        compac.learn([1, 2], frame({"y": ["a", None]})["y"], positive="a", one_vs_rest=True)


@pytest.mark.parametrize("missing", [pd.NA, pd.NaT, np.nan, None])
def test_a_missing_label_is_named(missing):
    with pytest.raises(CompacError, match=r"labels\[1\]: the label is (missing|empty)"):
        compac.learn([1, 2, 3], [0, missing, 1])


def test_the_classifier_passes_scikit_learns_checks():
    results = check_estimator(compac.ExactClassifier(), on_skip=None)
    assert sum(result["status"] == "passed" for result in results) > 50


def test_the_classifier_answers_in_its_own_labels():
    table, labels = pd.DataFrame(COLUMNS), ["well", "ill", "ill", "well"]
    model = compac.ExactClassifier("box").fit(table, labels)
    assert model.predict(table).tolist() != labels and model.fit_.errors == 1
    model.fit(table, labels := ["ill", "well", "well", "ill"])
    assert model.predict(table).tolist() == labels and model.fit_.features == ("a", "b")


@pytest.mark.parametrize("kind", ["stump", "box", "halfspace"])
def test_no_points_get_no_labels(kind):
    assert compac.learn([[9, 1], [9, 2]], [0, 1], kind).predict([]) == []


@pytest.mark.parametrize(("points", "labels"), [([1, 2], {0: "yes", 1: "no"}), ({2, 1}, [0, 1])])
def test_keys_and_sets_are_not_taken_for_rows(points, labels):
    with pytest.raises(compac.kernel.InvalidArgument, match="must be a list of rows"):
        compac.learn(points, labels)


def test_a_fit_remembers_its_decimal_commas(predicted):
    training, new = "Umsatz;y\n950,50;0\n1.200,00;1\n", "Kunde,Umsatz\nA,1.300\nB,900\n"
    with pytest.raises(CompacError, match=r"row 2, column 2 \(Umsatz\): '1.300' .* --decimal"):
        predicted(training, [], new)
    assert predicted(training, [], new, "--decimal", "comma") == "row,y\n2,1\n3,0\n"
    assert predicted("Umsatz,y\n950.5,0\n1200,1\n", [], new) == "row,y\n2,0\n3,0\n"


def test_a_saved_decimal_mark_is_heeded(tmp_path):
    (tmp_path / "new.csv").write_text("Umsatz\n1.300\n")
    with pytest.raises(CompacError, match=r"could be 1\.300 or 1300"):
        printed(predict, FIXTURES / "format-1/fit-with-decimal.json", tmp_path / "new.csv")


def test_features_may_be_all_that_a_file_has(predicted):
    training = "height,weight,y\n1,9,0\n2,1,0\n3,8,1\n4,2,1\n"
    assert predicted(training, [], "h,w\n9,1\n1,4\n", "--features", "h,w") == "row,y\n2,1\n3,0\n"
    with pytest.raises(CompacError, match="don't name its columns"):
        predicted(training, [], "weight height\n9,1\n1,4\n")


def test_a_series_goes_by_its_name(frame):
    table = frame(COLUMNS)
    assert compac.learn(table["a"], LABELS).rule == "a > 3"
    assert compac.learn(table[["a"]], LABELS).predict(table["a"]) == LABELS
    for old, new in [(table[["a"]], table["b"]), (table["a"], table[["b"]])]:
        with pytest.raises(CompacError, match="no columns named 'a'"):
            compac.learn(old, LABELS).predict(new)


def test_a_frames_rows_are_not_taken_for_columns_nor_shuffled():
    table = pd.DataFrame(COLUMNS)
    with pytest.raises(CompacError, match="one row of a frame"):
        compac.learn(table, LABELS, features=["a"]).predict(table.iloc[0].rename(None))
    with pytest.raises(CompacError, match="differ in their index"):
        compac.learn(table.sort_values("b"), pd.Series(LABELS))
    with pytest.raises(CompacError, match="each row must be a list"):
        compac.vc(pd.DataFrame([[0, 0], [0, 1]]).to_dict("records"))


def test_labels_of_other_rows_are_not_paired_by_position():
    points, labels = pd.DataFrame({"a": [1, 2, 8, 9]}), pd.Series([0, 0, 1, 1])
    with pytest.raises(CompacError, match=r"differ in their index: .* labels\.loc"):
        compac.learn(points.iloc[:3], labels.iloc[1:])
    assert compac.learn(points.iloc[1:], labels.iloc[1:]).predict([2, 8]) == [0, 1]


def test_a_cell_must_be_one_number_with_no_unit():
    for unit in ("Y", "ns"):
        with pytest.raises(CompacError, match=r"points\[0\]\[0\]"):
            compac.learn(np.array([1, 2], f"timedelta64[{unit}]"), [0, 1])
    with pytest.raises(CompacError, match=r"points\[0\]\[0\]"):
        compac.learn(np.zeros(2, [("x", float, 2)]), [0, 1])


def test_a_polars_column_of_arrays_is_refused():
    table = pytest.importorskip("polars").DataFrame({"x": np.array([[1.0, 2], [3, 4]])})
    with pytest.raises(CompacError, match=r"points\[0\]\[0\]"):
        compac.learn(table, [0, 1])


def test_pythons_labels_are_the_same_just_if_they_are_equal():
    assert compac.learn([1, 2, 3, 4], list("aaAA"), positive="A").predict([1, 4]) == [0, 1]
    for labels, one in [([0, 0, True, 1], 1), ([0, 3, 2.0, 2], 2)]:
        assert compac.learn([1, 2, 3, 4], labels, positive=one, one_vs_rest=True).rule == "x0 > 2.5"


LARGE = [17 * 10**17 + k for k in range(4)]


@pytest.mark.parametrize(
    "points",
    [
        pd.DataFrame({"t": LARGE, "w": 0.5}),
        pd.DataFrame({"t": pd.array(LARGE, dtype="Int64")}),
        pd.DataFrame({"t": [Decimal(n) / 10**18 for n in LARGE]}),
        [[n, 0.5] for n in LARGE],
    ],
)
def test_the_classifier_rounds_nothing(points):
    assert compac.ExactClassifier().fit(points, LABELS).predict(points).tolist() == LABELS


def test_a_refused_fit_leaves_no_rule():
    model = compac.ExactClassifier().fit(table := pd.DataFrame(COLUMNS), LABELS)
    with pytest.raises(ValueError, match="OneVsRestClassifier"):
        model.fit(table[["b", "a"]], [0, 1, 2, 0])
    with pytest.raises(NotFittedError):
        model.predict(table[["b", "a"]])


def test_the_classifier_takes_either_class_as_1_and_serves_one_vs_rest():
    points, labels = [[1], [2], [3], [4]], ["out", "in", "in", "out"]
    model = compac.ExactClassifier("interval", positive="in").fit(points, labels)
    assert model.predict(points).tolist() == labels and "the label is in " in repr(model.fit_)
    several = OneVsRestClassifier(compac.ExactClassifier("interval")).fit(points, [0, 1, 1, 2])
    assert several.predict(points).tolist() == [0, 1, 1, 2]
