"""Where a table or a frame has two readings that give different answers, `learn` asks."""

import json
import re
import shlex

import pandas as pd
import pytest
from test_tables import printed

import compac
from compac.kernel import CompacError, Real
from compac.tools.commands import learn, predict

LABELS = [0, 1, 0, 1, 0, 1]
DOSES = [1.5, 2.5, 3.5, 4.5, 0.5, 5.5]  # which leave one mistake
TELLING = [102, 106, 101, 104, 103, 105]  # which leave none
IDLE = [103, 101, 104, 102, 106, 106]


@pytest.fixture(params=["file", "frame"])
def rule(request, tmp_path):
    def run(columns, kind="stump", features=None):
        frame = pd.DataFrame(columns)
        if request.param == "frame":
            return compac.learn(frame, LABELS, kind, features=features).rule
        frame.assign(y=LABELS).to_csv(path := tmp_path / "t.csv", index=False)
        named = ["--features", ",".join(features)] if features else []
        return json.loads(printed(learn, path, "--class", kind, "--json", *named))["rule"]

    return run


@pytest.mark.parametrize("kind", ["stump", "box", "halfspace"])
@pytest.mark.parametrize(
    "numbers", [TELLING, list(map(float, TELLING)), [k * 4817 for k in TELLING]]
)
def test_numbers_for_the_rows_are_used_only_if_named(rule, kind, numbers):
    columns = {"Proband": numbers, "dose": DOSES}
    with pytest.raises(CompacError, match=r"Proband.* could be an identifier.* to leave it out"):
        rule(columns, kind)
    assert "Proband" in rule(columns, kind, ["Proband", "dose"])
    assert "Proband" not in rule(columns, kind, ["dose"])


@pytest.mark.parametrize(
    "name", ["ID", "PatientID", "userid", "id_cliente", "Case No.", "Subject", "#", "Unnamed: 0"]
)
def test_a_key_may_stand_anywhere_and_repeat(rule, name):
    with pytest.raises(CompacError, match="could be an identifier"):
        rule({"dose": DOSES, name: [1, 7, 1, 7, 2, 9]})


@pytest.mark.parametrize(
    ("columns", "found"),
    [
        ({"id": [103, 101, 104, 102, 106, 105], "dose": [1, 7, 2, 8, 3, 9]}, "dose > 4"),
        ({"dose": DOSES, "id": IDLE}, "dose > 2"),
        ({"dose": DOSES, "load": TELLING}, "load > 103.5"),
        ({"load": [1, 7, 1, 8, 3, 9], "dose": DOSES}, "load > 4"),
        ({"load": [-1, 7, 2, 8, 3, 9], "dose": DOSES}, "load > 4"),
        ({"income": [120, 700, 150, 800, 300, 900], "dose": DOSES}, "income > 301"),
        ({"dose": DOSES, "paid": LABELS}, "paid > 0.5"),
        ({"id": TELLING}, "id > 103.5"),
        *(
            ({name: TELLING, "dose": DOSES}, f"{name} > 103.5")
            for name in ("Year", "age", "start_date", "timestamp", "Time (s)", "x", "x1")
        ),
    ],
)
def test_nothing_is_asked_where_there_is_one_answer(rule, columns, found):
    assert rule(columns) == found


@pytest.mark.parametrize("header", ["id,dose (mg),w,y", 'id,"dose, mg",w,y', "id,w,w,y", ""])
def test_both_options_in_the_message_can_be_pasted(tmp_path, header):
    rows = (f"{k},{dose},0.5,{y}\n" for k, dose, y in zip(TELLING, DOSES, LABELS, strict=True))
    (path := tmp_path / "t.csv").write_text(f"{header}\n{''.join(rows)}")
    with pytest.raises(CompacError) as error:
        printed(learn, path, "--class", "stump")
    options = re.search("Give (.*) to leave it out, or (.*) to keep it", str(error.value)).groups()
    fits = [printed(learn, path, "--class", "stump", "--json", *shlex.split(o)) for o in options]
    assert [json.loads(fit)["errors"] for fit in fits] == [1, 0]


def test_a_key_in_the_last_column_is_not_taken_for_the_labels(tmp_path):
    (path := tmp_path / "t.csv").write_text("dose,sick,id\n1.5,0,1\n2.5,1,2\n3.5,1,3\n")
    rest = ["--class", "stump", "--positive", "1", "--one-vs-rest"]
    for options in (rest[:2], rest):
        with pytest.raises(CompacError, match=r"column 3 \(id\).*--label"):
            printed(learn, path, *options)
    assert "id is 1" in printed(learn, path, *rest, "--label", "id")


def test_a_frame_of_reals_is_asked_about_too():
    frame = pd.DataFrame({"x": [Real.of(dose) for dose in DOSES], "id": TELLING})
    with pytest.raises(CompacError, match=r"features=\['x'\] to leave it out"):
        compac.learn(frame, LABELS)


def test_every_column_of_an_array_and_of_the_classifier_is_a_feature():
    frame = pd.DataFrame({"n": TELLING, "dose": DOSES})
    assert compac.learn(frame.to_numpy(), LABELS).rule == "x0 > 103.5"
    assert compac.ExactClassifier().fit(frame, LABELS).fit_.rule == "n > 103.5"


def test_named_tuples_go_by_their_names():
    train = pd.DataFrame({"h": [5.5, 5.5, 5.5, 5.5], "w": [1, 2, 18, 19]})
    new = pd.DataFrame({"w": [20, 2], "h": [1, 200]})
    for points in (train, train.itertuples(index=False)):
        fit = compac.learn(points, [0, 0, 1, 1])
        assert fit.rule == "w > 3"
        assert fit.predict(new.itertuples()) == fit.predict(list(new.itertuples(False))) == [1, 0]
    with pytest.raises(CompacError, match="fields differ"):
        fit.predict([*new.itertuples(False), *train.itertuples(False)])


def test_a_column_named_as_the_labels_are_is_not_passed_over(tmp_path):
    (path := tmp_path / "t.csv").write_text("outcome,age,member\n1,61,0\n0,25,1\n1,70,1\n0,33,0\n")
    with pytest.raises(CompacError, match=r"column 1 \(outcome\).*--label"):
        printed(learn, path, "--class", "stump")
    assert "outcome is 1 when age >" in printed(learn, path, "--class", "stump", "--label", "1")
    assert "member is 1" in printed(learn, path, "--class", "stump", "--label", "member")


def test_points_that_no_printer_of_decimals_would_give_are_asked_about(tmp_path):
    (path := tmp_path / "t.csv").write_text("pay,y\n950,0\n1.200,0\n2.500,1\n12.400,1\n")
    with pytest.raises(CompacError, match=r"'1\.200' could be 1\.200 or 1200.*--decimal"):
        printed(learn, path, "--class", "stump")
    assert "0 of 4" in printed(learn, path, "--class", "stump", "--decimal", "comma")
    path.write_text("pay,y\n1,0\n1.125,0\n2.375,1\n")
    assert "0 of 3" in printed(learn, path, "--class", "stump")


def test_a_frame_may_not_predict_its_labels_from_themselves():
    frame = pd.DataFrame({"sick": LABELS, "dose": DOSES})
    with pytest.raises(CompacError, match="'sick' is the labels themselves"):
        compac.learn(frame, frame.sick)
    assert compac.learn(frame, frame.sick, features=["dose"]).errors == 1


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("who;x;y\nA;40;0\nB;70;1\nC;35;0\nD;30;0\nMittelwert;43,75;0\n", 6),
        ("who,x,y\nN,120,1\nN,30,0\nN Total,150,1\nS,20,0\nS,140,1\nS Total,160,1\n", "4,7"),
    ],
)
def test_a_summary_is_known_by_its_figures_under_other_names(tmp_path, text, line):
    (path := tmp_path / "t.csv").write_text(text)
    words = [path, "--class", "stump", "--features", "x"]
    with pytest.raises(CompacError, match=f"--skip {line}, or"):
        printed(learn, *words)
    assert "0 of 4" in printed(learn, *words, "--skip", str(line))


def test_a_total_gets_no_prediction(tmp_path, root):
    fit, path = root / "tests/fixtures/format-1/fit-with-decimal.json", tmp_path / "t.csv"
    path.write_text("who,Umsatz\nA,1\nB,2\nC,3\nD,6\n")
    assert len(printed(predict, fit, path).splitlines()) == 5
    path.write_text("who,Umsatz\nA,1\nB,2\nC,3\nSumme,6\n")
    with pytest.raises(CompacError, match="--skip 5"):
        printed(predict, fit, path)


@pytest.mark.parametrize(
    ("name", "codec"),
    [("身長", "cp932"), ("Größe", "cp1252")],
)
def test_a_name_in_a_code_page_is_read(tmp_path, name, codec):
    (path := tmp_path / "t.csv").write_text(f"{name},y\n1.5,0\n2.5,1\n", encoding=codec)
    assert f"when {name} > 2" in printed(learn, path, "--class", "stump")


def test_the_one_column_that_a_rule_uses_may_have_decimal_commas(tmp_path):
    (path := tmp_path / "t.csv").write_text("w,h,y\n60,1.5,0\n74,1.5,0\n74.25,1.5,1\n")
    (fit := tmp_path / "fit.json").write_text(printed(learn, path, "--class", "stump", "--json"))
    path.write_text("w\n74,5\n60,25\n")
    assert printed(predict, fit, path) == "row,y\n2,1\n3,0\n"


@pytest.mark.parametrize("statistic", ["sum", "mean"])
def test_the_margins_of_a_pivot_table_are_no_example(statistic):
    frame = pd.DataFrame({"who": [*"abcdef"], "dose": DOSES, "w": [1, 2, 4, 4, 5, 7]})
    table = frame.pivot_table(index="who", aggfunc=statistic, margins=True)
    with pytest.raises(CompacError, match="the row 'All' of points repeats"):
        compac.learn(table, [*LABELS, 1])
    table.loc["All", "dose"] = 9
    assert compac.learn(table, [*LABELS, 1]).rows == 7
