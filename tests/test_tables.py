"""Tables as people save them."""

import argparse
import csv
import io
import json
from contextlib import redirect_stdout
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from compac.answers.tables import grid
from compac.kernel import CompacError
from compac.tools.commands import learn, vc


def learned(tmp_path, data, *options, kind="stump"):
    (path := tmp_path / "table.csv").write_bytes(data.encode() if isinstance(data, str) else data)
    parser = argparse.ArgumentParser()
    learn.arguments(parser)
    table, fit, _ = learn._learned(
        parser.parse_args([str(path), "--class", kind, *options]), lambda *_: None
    )
    points = [[column.value(row).fraction() for column in fit._columns] for row in range(fit.rows)]
    return points, fit._labels.tolist(), table


def printed(command, *words):
    parser = argparse.ArgumentParser()
    command.arguments(parser)
    with redirect_stdout(io.StringIO()) as out:
        assert command.run(parser.parse_args(list(map(str, words)))) == 0
    return out.getvalue()


def shattered(tmp_path, text):
    (path := tmp_path / "table.csv").write_text(text)
    return json.loads(printed(vc, path, "--json"))


def written(cents, style, mark):
    if style == "fraction":
        return f"{cents}/100"
    if style == "exponent":
        return f"{cents}E-2"
    whole = f"{abs(cents) // 100:,}".replace(
        ",", {"plain": "", "marked": "." if mark == "," else ","}.get(style, style)
    )
    return f"{'-' * (cents < 0)}{whole}{mark}{abs(cents) % 100:02}"


@settings(max_examples=400)
@given(st.data())
def test_a_table_survives_every_way_of_saving_it(tmp_path_factory, data):
    def one(*options):
        return data.draw(st.sampled_from(options))

    width = one(1, 2, 3)
    row = st.tuples(
        st.lists(st.integers(-(10**9), 10**9), min_size=width, max_size=width), st.booleans()
    )
    rows = data.draw(st.lists(row, min_size=2, max_size=7))
    separator, mark = one((",", "."), (";", ","), (";", "."), ("\t", "."), ("\t", ","))
    style, pad = (
        one("plain", "marked", " ", "\u00a0", "'", "fraction", "exponent"),
        one("", " ", "  "),
    )
    words = one(
        ("0", "1"),
        ("-1", "1"),
        (f"0{mark}0", f"1{mark}0"),
        ("No", "YES"),
        ("FALSE", "true"),
        ("cat", "dög"),
    )
    header = one(None, [*["größe", "b (cm)", "c"][:width], "class"])
    title = one([], [["Survey of 2024"]], [["Survey, spring"] + [""] * width, []])
    lines = [[pad + written(c, style, mark) + pad for c in x] + [pad + words[y]] for x, y in rows]
    lines.insert(one(0, 1, len(lines)), one([], [""] * (width + 1)))
    text = io.StringIO()
    writer = csv.writer(
        text,
        delimiter=separator,
        lineterminator=one("\n", "\r\n", "\r"),
        quoting=one(csv.QUOTE_MINIMAL, csv.QUOTE_ALL),
    )
    writer.writerows(title + [header] * bool(header) + lines)
    encoding = one("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252")
    saved, told = text.getvalue().encode(encoding), ["--encoding", encoding] * ("-be" in encoding)
    positive = words[0] == "cat" and (words[1] if any(y for _, y in rows) else words[0])
    points, labels, table = learned(
        tmp_path_factory.getbasetemp(), saved, *told, *["--positive", positive] * bool(positive)
    )
    assert points == [[Fraction(c, 100) for c in x] for x, _ in rows]
    assert labels == [y or positive == "cat" for _, y in rows]
    assert header is None or table.names == header
    assert bool(title) == any("heading" in note for note in table.notes)


@pytest.mark.parametrize(
    ("text", "options", "points"),
    [
        ("x;y\n1,234;0\n2,5;1\n", [], ["1.234", "2.5"]),
        ("x;y\n1.234;0\n2,5;1\n", [], ["1234", "2.5"]),
        ("x;y\n1.234;0\n2.500;1\n", ["--decimal", "point"], ["1.234", "2.5"]),
        ('x,y\n"1,234",0\n800,1\n', ["--decimal", "point"], ["1234", "800"]),
        ("x\tz\ty\n1.234\t0.5\t0\n2.500\t1\t1\n", ["--features", "x"], ["1.234", "2.5"]),
        ("x\ty\n0,123\t0\n1,500\t1\n", [], ["0.123", "1.5"]),
        ("sep=;\nx;y\n.5;0\n5.;1\n", [], ["0.5", "5"]),
        ("x y\n−1.5   0\n  +2 1\n", [], ["-1.5", "2"]),
        (",x,y\n0,7,0\n1,9,1\n", [], ["7", "9"]),
        ("x,y,\n7,0,\n9,1,\n", [], ["7", "9"]),
        ("```csv\nx,y\n７,0\n9,1\n```\n", [], ["7", "9"]),
        (
            "kind,x,note\ncat,7,a\ndog,9,b\n",
            ["--label", "Kind", "--features", "x", "--positive", "dog"],
            ["7", "9"],
        ),
        ("cat,7\ndog,9\n", ["--label", "1", "--positive", "dog"], ["7", "9"]),
        ("x,y\n7,no\u0308\n9,si\u0301\n", ["--positive", "sí"], ["7", "9"]),
        (",2020,y\n5,7,0\n2,9,1\n", [], ["7", "9"]),
        ("x,y\nTrue,0\nFALSE,1\n", [], ["1", "0"]),
        ("x,Smoker\n7,never\n9,smoker\n", ["--positive", "smoker"], ["7", "9"]),
        ("x,y,a,b,c\n7,0\n9,1\n", ["--label", "y", "--features", "x"], ["7", "9"]),
        ("2020,y\n7,0\n9,1\n", ["--header"], ["7", "9"]),
        ("x,y\n7,a\n8,b\n9,c\n", ["--positive", "c", "--one-vs-rest"], ["7", "8", "9"]),
        ("x,y\n0.1,0\n0.10000000000000000001,1\n", [], ["0.1", "0.10000000000000000001"]),
    ],
)
def test_odd_but_clear_tables(tmp_path, text, options, points):
    read, labels, _ = learned(tmp_path, text, *options, kind="threshold")
    assert read == [[Fraction(x)] for x in points] and labels[-2:] == [False, True]


ROWS = "1.5,60,0\n1.75,90,1\n2,65,0\n"
SPACED = ROWS.replace(",", " ")
H_W = ["--features", "h,w"]


@pytest.mark.parametrize(
    ("text", "options", "note"),
    [
        ("h,w,y\ncm,kg,yes/no\n" + ROWS, ["--skip", "2"], ""),
        ("h,w,y\n(cm),-,\n" + ROWS, [], "heading: row 2."),
        ("h,w,y\n[cm],[1/s],[0/1]\n" + ROWS, [], "heading: row 2."),
        ("Ward, left, wing\nh,w,y\n" + ROWS + "End\n", ["--skip", "1,6"], ""),
        ("Size,Mass,\nh,w,y\n" + ROWS, [], "heading: row 1."),
        ("h\tw\ty\n1\t1.5\t60\t0\n2\t1.75\t90\t1\n3\t2\t65\t0\n", [], "rows' names"),
        ("h w y\n" + SPACED.replace(".", ","), [], ""),
        ('"h" "w" "y"\n"1" 1,5 60 0\n"2" 1,75 90 1\n"3" 2 65 0\n', [], "rows' names"),
        ("# h w y\n# seed was 42\n" + SPACED, [], "heading: row 2."),
        ("# h w y\n" + ROWS, [], ""),
        ("h w y\n" + SPACED + "# end of run\n", [], "Row 5 is the first among the rows"),
        ("Rate,100\nGain,2\n\nh,w,y\n" + ROWS, [], "heading: row 1, 2."),
        ("# n = 3\nh w y\n" + SPACED, [], "heading: row 1."),
        ("# h w y\n" + SPACED, ["--label", "y"], ""),
        ("Size,,Outcome\nh,w,y\n" + ROWS, [], "heading: row 1."),
        ("a,b,c\nh,w,y\n" + ROWS, ["--label", "y"], "heading: row 1."),
        ("Rows,3\nh,w,y\n" + ROWS, ["--label", "y"], "heading: row 1."),
        ("# Saved on 1, 2\n# by, us, all\nh,w,y\n" + ROWS, [], "heading: row 1, 2."),
        ("Results of the spring trial\nh w y\n" + SPACED, [], "heading: row 1."),
        ("# a note\n" * 70 + "h,w,y\n" + ROWS, [], "69, 70."),
        ("+---+\n|h|w|y|\n+---+\n|1.5|60|0|\n|1.75|90|1|\n|2|65|0|\n+---+\n", [], ""),
        (",h,w,y\n-1,1.5,60,0\n0.5,1.75,90,1\n2,2,65,0\n", [], "rows' names: column 1."),
        ("tags,h,w,y\n" + "".join(f"a|b,{row}\n" for row in ROWS.split()), H_W, ""),
        ("tags,h,w,y\n" + "".join(f"a; b,{row}\n" for row in ROWS.split()), H_W, ""),
        ("# h w y\n" + SPACED, ["--features", "h,w", "--label", "3"], ""),
        ("| h | w | y |\n|---|:-:|--:|\n|1.5|60|0|\n|1.75|90|1|\n|2|65|0|\n", [], ""),
        (",Unnamed: 0,h,w,y\n0,0,1.5,60,0\n1,1,1.75,90,1\n2,2,2,65,0\n", [], "column 1, 2."),
        # As R 4 saves them with write.csv, write.csv2 and write.table.
        ('"","h","w","y"\n"1",1.5,60,FALSE\n"2",1.75,90,TRUE\n"3",2,65,FALSE\n', [], "rows' names"),
        ('"";"h";"w";"y"\n"1";1,5;60;0\n"2";1,75;90;1\n"3";2;65;0\n', [], "rows' names"),
        ('"h" "w" "y"\n"1" 1.5 60 "no"\n"2" 1.75 90 "yes"\n"3" 2 65 "no"\n', [], "rows' names"),
        ('"h" "w" "y"\r\n"a b" 1.5 60 0\r\n"c" 1.75 90 1\r\n"d" 2 65 0\r\n', [], "rows' names"),
    ],
)
def test_each_name_stays_over_its_column(tmp_path, text, options, note):
    points, labels, table = learned(tmp_path, text, *options)
    assert points == [[1.5, 60], [1.75, 90], [2, 65]] and labels == [False, True, False]
    assert table.names[-3:] == ["h", "w", "y"]
    assert note in " ".join(table.notes) and bool(note) == bool(table.notes)


@pytest.mark.parametrize("order", [[0, 1, 2], [2, 0, 1]])
@pytest.mark.parametrize("names", [None, ["No", "Na", "# of rooms", "1stFloor"]])
def test_what_pandas_and_numpy_save_by_default(tmp_path, names, order):
    rows = np.array([[1.5, -60, 1e-7, 0], [0.125, 90, 3, 1], [2, 6e22, 4, 0]])
    frame = pd.DataFrame(rows, columns=names).iloc[order]
    np.savetxt(bare := io.StringIO(), rows[order])
    np.savetxt(headed := io.StringIO(), rows[order], delimiter=",", header="a,b,c,y")
    for text, header in [
        (frame.to_csv(), list(map(str, frame.columns))),
        (bare.getvalue(), [f"column {k}" for k in (1, 2, 3, 4)]),
        (headed.getvalue(), ["a", "b", "c", "y"]),
    ]:
        points, labels, table = learned(tmp_path, text)
        assert [[*map(float, x), y] for x, y in zip(points, labels, strict=True)] == rows[
            order
        ].tolist()
        assert table.names[-4:] == header


@pytest.mark.parametrize("name", ["µg/m³", "±σ", "°C", "Größe (µm²)", "身高", "É"])
def test_a_short_file_keeps_its_letters(tmp_path, name):
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32"):
        table = learned(tmp_path, f"{name},½\n1,0\n".encode(encoding))[2]
        assert (table.names, table.notes) == ([name, "½"], [])


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Źródło", "cp1250"), ("рост ребёнка", "cp1251"), ("año", "cp1252"), ("µg/m³", "cp1252")],
)
def test_a_file_that_is_not_unicode_has_its_encoding_named(tmp_path, name, encoding):
    table = learned(tmp_path, f"{name};Wynik\r\n170;0\r\n190;1\r\n".encode(encoding))[2]
    assert table.names[0] == name and f"read as {encoding}. See --encoding" in table.notes[0]


def test_one_bad_byte_is_not_passed_over(tmp_path):
    table = learned(
        tmp_path, "größe,y,z\n1,0,\n2,1,".encode() + b"\xff", *["--label", "y", "--features", "1"]
    )[2]
    assert "is not Unicode" in table.notes[0]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Długość", "cp1250"),
        ("рост", "koi8-r"),
        ("身高", "GBK"),
        ("é", "latin-1"),
        ("é", "utf-8-sig"),
        ("é", "mac_roman"),
    ],
)
def test_any_codec_can_be_named(tmp_path, name, encoding):
    table = learned(tmp_path, f"{name},y\n1,0\n".encode(encoding), "--encoding", encoding)[2]
    assert (table.names, table.notes) == ([name, "y"], [])


@pytest.mark.parametrize(
    ("cells", "options", "labels"),
    [
        ("aa Aa AA aa", "--positive AA --one-vs-rest", "0010"),
        ("3.1 3.9 3.10 3.1", "--positive 3.10 --one-vs-rest", "0010"),
        ("t T t T", "--positive T", "0101"),
        ("02 2 2 02", "--positive 2", "0110"),
        ("t F T f", "", "1010"),
        ("1.0 0 +1 0.00", "", "1010"),
        ("Yes maybe YES no", "--positive yes --one-vs-rest", "1010"),
    ],
)
def test_labels_differ_as_written_but_for_the_standard_pairs(tmp_path, cells, options, labels):
    text = "x,y\n" + "".join(f"7,{cell}\n" for cell in cells.split())
    assert learned(tmp_path, text, *options.split())[1] == [y == "1" for y in labels]


PEOPLE = "name,age,bp,y\nAnn,23,120,0\nBob,35,125,0\nCy,47,160,1\nDi,52,170,1\n"


@pytest.mark.parametrize(
    "row",
    ["Max,52,170", "min,23,120", "Count,4,4", "Median,41,142.5", "Mean:,39.3,144", "Summe,157,575"],
)
def test_a_row_that_sums_up_the_others_is_refused(tmp_path, row):
    text, options = f"{PEOPLE}{row},1\n", ["--features", "age,bp"]
    with pytest.raises(CompacError, match=r"row 6 repeats what other rows add up to.* --skip 6"):
        learned(tmp_path, text, *options)
    assert len(learned(tmp_path, text, *options, "--skip", "6")[0]) == 4


@pytest.mark.parametrize(
    ("text", "options", "rows"),
    [
        (PEOPLE + "Max,30,170,1\nMin,23,150,0\n", "--features age,bp", 6),
        ("a,b,y\n0,0,0\n0,1,0\n1,0,0\n1,1,1\n", "", 4),
        ("length,links,spam\n100,1,ham\n30,4,spam\n40,7,spam\n", "--positive spam", 3),
        ("smoker,age,y\nyes,30,1\nno,40,0\nYES,50,1\n", "", 3),
        ("PAR1,PAR2,y\n5,2,0\n1,3,1\n", "", 2),
        ("id,h,y\n1,7,0\n2,5,0\n3,9,1\n", "--features id,h", 3),
    ],
)
def test_what_only_looks_doubtful_is_read(tmp_path, text, options, rows):
    points, _, table = learned(tmp_path, text, *options.split())
    assert (len(points), table.notes, table.header) == (rows, [], 1)


@pytest.mark.parametrize(
    ("text", "options", "note"),
    [
        ("0,1,0\n5.5,2,1\n1.5,3,0\n", [], "Row 1 is read as data"),
        ("h,y\n1,a\n2,b\n3,-\n", ["--positive", "a", "--one-vs-rest"], "Counted as 0: 'b', '-'"),
        ("y,h,w,z\n0,1,2,3\n1,4,5\n", ["--label", "y", "--features", "w"], "Row 3 is the first"),
        ('h,y,z\n1,0,"5\n2,1,6"\n3,1,7\n', ["--label", "y", "--features", "h"], "Row 2 takes in"),
    ],
)
def test_what_is_seldom_meant_is_reported(tmp_path, text, options, note):
    [found] = learned(tmp_path, text, *options)[2].notes
    assert note in found


@pytest.mark.parametrize(
    ("text", "options", "rows"),
    [
        ("0,1\n5.5,1\n1.5,0\n", ["--header"], 2),
        ("0,1\n5.5,1\n1.5,0\n", ["--no-header"], 3),
        ("2019,2020,label\n1,2,0\n3,4,1\n", ["--header"], 2),
        ("2019,2020,label\n1,2,0\n3,4,1\n", ["--label", "label"], 2),
        ("m,y\n1/2000,0\n3/2000,1\n", ["--decimal", "point"], 2),
        ("m,y\n01.2024,0\n02.2024,1\n", ["--decimal", "point"], 2),
        ("# 2019 2020 label\n1 2 0\n3 4 1\n", ["--header"], 2),
        ("h,y\n120/80,0\n130/85,1\n", ["--decimal", "point"], 2),
        ("h,y\n1,EU\n2,NA\n", ["--positive", "NA"], 2),
    ],
)
def test_the_option_that_a_message_names_settles_it(tmp_path, text, options, rows):
    points, _, table = learned(tmp_path, text, *options)
    assert (len(points), table.notes) == (rows, [])


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (" h | w | y\n---+---+---\n" + ROWS.replace(",", " | ") + "(3 rows)\n", 6),
        ("|h|w|y|\n|1.5|60|0|\n|1.75|90|1|\n|2|65|0|\n+---+\n3 rows in set (0.00 sec)\n", 6),
        ("h w y\n" + SPACED + "\n(3 rows affected)\n", 6),
        ("h,w,y\n" + ROWS + "Average,71.7,0.33\n", 5),
        ("h,w,y\n" + ROWS + "Total,215,1\n", 5),
        ("h,w,y\n" + ROWS + "Mittelwert,71.7,\n", 5),
    ],
)
def test_a_footer_is_named_with_the_option_that_leaves_it_out(tmp_path, text, line):
    with pytest.raises(CompacError, match=f"a summary or a footer, give --skip {line}"):
        learned(tmp_path, text)
    assert learned(tmp_path, text, "--skip", str(line))[0] == [[1.5, 60], [1.75, 90], [2, 65]]


def test_a_missing_label_is_not_among_the_rest(tmp_path):
    with pytest.raises(CompacError, match=r"row 3, column 2 \(y\): the label is missing \(NA\)"):
        learned(tmp_path, "h,y\n1,1\n2,NA\n4,0\n", "--positive", "1", "--one-vs-rest")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x,y\n1,0\n,1\n", "row 3, column 1 (x): the cell is empty"),
        ("x,y\n1,0\n\n2\n3,1\n", "row 4, column 2 (y): the label is empty"),
        ("x,y\n1,yes\n2,no\n3,maybe\n4,no\n", "row 4, column 2 (y): 'maybe' is a third label"),
        ("1,maybe\n2,no\n3,yes\n4,no\n5,yes\n", "row 1: '1, maybe' could name the columns"),
        ("n/a,yes\n2,no\n3,yes\n", "see --header), column 1 (column 1), in a row with no"),
        ("12kg,cat\n2,dog\n3,dog\n", "row 1: '12kg, cat' could name the columns"),
        ("2019,2020,label\n1,2,0\n3,4,1\n", "Say which, with --header or --no-header"),
        ("0,1,2\n5,6,0\n7,8,1\n", "row 1: '0, 1, 2' could name the columns"),
        ("1,2,3\n5,6,0\n7,8,1\n5,6,0\n7,8,1\n", "row 1 (read as data: see --header), column 3"),
        ("h,w,y\n1.5,NA,NA\n1,2,0\n2,3,1\n", "row 2, column 3 (y): the label is missing (NA)"),
        ("name,h,y\nann,,\nbo,1,0\n", "row 2, column 3 (y), in a row with no number (see --skip)"),
        ("name,h,y\nann,-,\nbo,1,0\n", "row 2, column 3 (y)"),
        ("x,y\nTrue,0\nmaybe,1\nFalse,0\n", "row 3, column 1 (x): 'maybe' is not a number"),
        (",l.5,0\n,2,1\n,3,0\n", "could name the columns"),
        ("h,w,y\n?,?,?\n1,2,0\n2,3,1\n", "row 2, column 3 (y)"),
        ("h,w,y\n1m,2kg,\n1,2,0\n2,3,1\n", "row 2, column 3 (y)"),
        ("h,y\n#REF!,#REF!\n1,0\n2,1\n1,0\n2,1\n", "rows 1 and 2 could each"),
        ("h,w,y\n1.5 20,0\n" + ROWS, "row 2, column 3 (y)"),
        ("h,w,y\n1.5;20,no\n1,2,no\n2,3,yes\n", "row 2, column 3 (y)"),
        ("h;w;y\n1,5,20;yes\n1;2;no\n2;3;yes\n", "row 2, column 3 (y)"),
        ("name,h,y\nann 1.5,cat\nbo,1,cat\ncy,2,dog\n", "row 2, column 3 (y)"),
        ("name,h,y\nann,1.5x,Y\nbo,1,no\ncy,2,yes\ndi,2,yes\nel,1,no\n", "rows 1 and 2 could each"),
        ("1.5 20 0\n" + ROWS, "no number (see --skip): the label is empty"),
        ("h,w,y\n# 1,2,0\n" + ROWS, "row 2, column 1 (h): '# 1' is not a number"),
        (
            "h,w,y\n" + ROWS + "Source: lab book,,\n",
            "row 5, column 3 (y), in a row that starts 'Source: lab book'",
        ),
        (SPACED + "End\n", "--skip 4"),
        ("h,w,y\n" + ROWS + "# 1,2,0\n", "row 5, column 1 (h): '# 1' is not a number"),
        ("id,h,w,y\nS1,ERR,ERR,\nS2,1,2,0\nS3,2,3,1\n", "row 2, column 4 (y)"),
        ("h,w,y\n<LOD,<LOD,\n" + ROWS, "row 2, column 3 (y)"),
        ("h,y\nO.5,O\n1,0\n2,1\n", "rows 1 and 2 could each"),
        ("h w y\nx no\n1 2 no\n2 3 yes\n", "row 2, column 3: this row has 2 cells"),
        ("h,y\n1,noo\n2,no\n3,yes\n4,yes\n", "row 2, column 2 (y): 'noo' is a third label"),
        ("h,y\ntall,cat\n1,dog\n2,dog\n", "rows 1 and 2 could each"),
        ("Ward, left wing, spring\n\nh,w,y\n" + ROWS, "rows 1 and 3 could each name the columns"),
        ("h,w,y\ncm,kg,yes/no\n" + ROWS, "rows 1 and 2 could each name the columns"),
        ("h,w,y\nlow,low,\n" + ROWS, "row 2, column 3 (y), in a row with no number (see --skip)"),
        ("h,w,y\n(5),(3),\n" + ROWS, "row 2, column 3 (y)"),
        ("ND,ND,neg\n1,5,no\n2,4,yes\n", "row 1: 'ND, ND, neg' could name the columns"),
        ("1.5cm,Yes.\n1.5,no\n2.5,yes\n", "could name the columns"),
        ("tall,cat\n1,dog\n2,cat\n", "could name the columns"),
        ("0,1\n5.5,1\n1.5,0\n", "row 1: '0, 1' could name the columns"),
        ("h,y\n120/80,0\n130/85,1\n", "'120/80' could be two numbers"),
        ("id,h,y\n101,7,0\n102,5,0\n103,9,1\n", "column 1 (id) could be an identifier"),
        ("h,w,y\n1,7,0\n2,.1,0\n9,.2,1\n12,7.3,1\n", "row 5 repeats what other rows add up to"),
        (
            'x,s,y\n950,"1,2",0\n"1,200",1,1\n',
            "row 3, column 1 (x): '1,200' could be 1200 or 1.200",
        ),
        ("x\tz\ty\n1.300\t2,5\t0\n900\t1\t1\n", "'1.300' could be 1.300 or 1300"),
        ("x;y\n1,234;0\n2;1\n", "--decimal"),
        ("Preis\ty\n950\t0\n1.200\t1\n", "row 3, column 1 (Preis): '1.200' could be 1.200 or 1200"),
        ("h,PatientID,y\n7,1001,0\n5,1007,1\n9,1005,1\n", "(PatientID) could be an identifier"),
        (
            "Subject,h,y\n1,3,0\n2,9,0\n4,5,0\n21,6,1\n25,4,1\n",
            "(Subject) could be an identifier",
        ),
        ("N°;h;y\n1;3;0\n2;4;0\n3;9;0\n4;6;1\n5;7;1\n", "column 1 (N°) could be an identifier"),
        ("x,y\nred,no\nblue,yes\n", "row 2, column 1 (x)"),
        ("x,y\nred,a\nblue,b\n", "row 2, column 2 (y)"),
        ("x,y\n1,cat\n2,dog\n3,Dog\n", "'Dog' is a third label"),
        ("h,y\n1,5,0\n2,5,1\n3,1,1\n", "row 2, column 3: this row has 3 cells"),
        ("height (cm) weight y\n1 2 0\n3 4 1\n", "this row has 3 cells, and the table has 4"),
        ("m,y\n01/2024,0\n02/2024,1\n", "row 2, column 1 (m): '01/2024' could be a date"),
        ("m,y\n1,0\n1/2,0\n05/06,1\n", "row 4, column 1 (m): '05/06' could be a date"),
        (",5,1\n0,2,0\n1,3,1\n", "row 1 (read as data: see --header), column 1"),
        ("h,y\ninf,\n1,0\n2,1\n", "row 2, column 2 (y)"),
        ("m;y\n12.2023;0\n01.2024;1\n", "row 3, column 1 (m): '01.2024' could be a date"),
        ("m,y\n01.2024,0\n02.2024,1\n", "could be a date"),
        ("m,y\n11/2024,0\n12/2024,1\n", "could be a date"),
        ("m,y\n2023/24,0\n2024/25,1\n", "could be a date"),
        ("@relation p\n@attribute a numeric\n@data\n1,no\n", "ARFF"),
        ("1 1:0.5 3:2\n-1 2:1e-3\n", "libsvm"),
        ('[{"x": 1, "y": 0}]', "is JSON"),
        (str(np.eye(3)), "is a printed array"),
        (repr(np.eye(3)), "is a printed array"),
        (str(pd.DataFrame({"h": [1.5, 2], "y": [0, 1]})), "as pandas and R print them, save"),
        ("    h y\n1 1.5 0\n2 2.0 1\n3 2.5 1\n", "as pandas and R print them, save"),
        ("# A tibble: 1 × 2\n      h     y\n  <dbl> <int>\n1   1.5     0\n", "as R prints it"),
        ("     [,1] [,2]\n[1,]  1.5    0\n[2,]  2.0    1\n", "as R prints it"),
        ("x,y\n1,0\n".encode("utf-16-le"), "--encoding"),
        ("x,y\nn/a,yes\n2,no\n", "row 2, column 1 (x)"),
        ("name,x,y\nann,1,0\nbo,2,1\n", "--features"),
        ("x,y\n1,cat\n2,dog\n", "--positive"),
        ("x;y\n1.234;0\n2.500;1\n", "row 2, column 1 (x): '1.234' could be 1.234 or 1234"),
        ("x\ty\n1,234\t0\n2\t1\n", "--decimal"),
        ("x;y\n1.5;0\n2,5;1\n", "row 3, column 1 (x)"),
        ("x,y\n1,0\n1,5,1\n2,1\n", "row 3, column 3"),
        ("x,y\nnan,0\n1,1\n", "'nan' is not a number"),
        ("x,y\n1e999999,0\n1,1\n", "not a number"),
        ('x,y,\n1,0,\n2,1,"note\n3,1,\n', "row 3: a cell doesn't end"),
        ("x,y\n", "no rows under it"),
        ("\n \n", "is empty"),
        ("1\n2\n", "one column"),
        ("PK\x03\x04", "save the table as CSV"),
    ],
)
def test_what_could_be_misread_is_refused_with_its_place(tmp_path, text, words):
    with pytest.raises(CompacError) as error:
        learned(tmp_path, text)
    assert words in str(error.value)


def test_a_file_past_the_limit_is_refused_before_it_is_parsed(tmp_path, monkeypatch):
    monkeypatch.setattr(grid, "split", None)
    with pytest.raises(CompacError, match="5,000,000 lines"):
        learned(tmp_path, "1,0\n" * 5_000_001)
    (path := tmp_path / "table.csv").write_text("0,1,0,1,0\n" * 3)
    with pytest.raises(CompacError, match="limit of 10 cells"):
        grid.read_grid(str(path), None, None, [], most_cells=10)


@pytest.mark.parametrize(
    "long", ["x,z," * 15_000 + "y\n", "1," * 30_000 + "0\n"], ids=["names", "row"]
)
@pytest.mark.parametrize("above", ["", "1,0\n" * 210], ids=["first", "later"])
def test_one_long_line_among_short_ones_is_refused_and_nothing_is_padded(tmp_path, long, above):
    text = above + long + "1,0\n" * 15_000
    with pytest.raises(CompacError, match=r"this row has .* cells, and the table has"):
        learned(tmp_path, text.replace("\n", "\r") if long[0] == "x" else text)


def test_the_command_reads_standard_input_and_answers_in_the_files_terms(compac):
    table = "Trial 4\nwidth;ok\n1;no\n2;no\n\n3;yes\n0,5;yes\n4;yes\n".encode("utf-16")
    ran = compac("learn", "-", "--class", "threshold", stdin=table)
    for words in (
        "ok is yes when width > 2.5",
        "1 of 5",
        "row 7",
        "heading: row 1",
        "none that means anything",
    ):
        assert words in ran.stdout
    found = compac("learn", "-", "--class", "threshold", "--json", stdin=table).json
    contract = {
        "format": 1,
        "rows": 5,
        "features": ["width"],
        "class": {"kind": "threshold"},
        "index": ["5/2"],
        "errors": 1,
    }
    assert (
        found.items() >= contract.items()
        and found["mistakes"] == [7]
        and len(found["conflict"]) == 2
    )


def test_a_plot_keeps_text_as_text_and_overwrites_nothing(compac, write, tmp_path):
    write("t.csv", "$\\bad{x$,<b>\x1b[2J,y\n1,1,0\n2,3,1\n")
    ran = compac("learn", "t.csv", "--class", "box", "--plot", "p.svg")
    assert ran.returncode == 0 and "\x1b" not in ran.stdout
    assert "<svg" in (tmp_path / "p.svg").read_text()
    assert compac("learn", "t.csv", "--class", "box", "--plot", "p.svg").refused("exists")
    assert compac("learn", "t.csv", "--class", "threshold").refused("--features")


@pytest.mark.parametrize(
    "text",
    [
        "000\n001\n100\n101\n",
        "# four of them\n000\n001\n100\n101\n",
        "a;b;c\n0;0;0\n0;0;1\n1;0;0\n1;0;1\n",
        "0 0 0\n0 0 1\n1 0 0\n1 0 1",
        '"","a","b","c"\n"1",0,0,0\n"2",0,0,1\n"3",1,0,0\n"4",1,0,1\n',
        '"a" "b" "c"\n"1" FALSE FALSE FALSE\n"2" FALSE FALSE TRUE\n"3" TRUE FALSE FALSE\n'
        '"4" TRUE FALSE TRUE\n',
        ",a,b,c\nh0,0,0,0\nh1,0,0,1\nh2,1,0,0\nh3,1,0,1\n",
        ",0,1,2\n0,0,0,0\n1,0,0,1\n2,1,0,0\n3,1,0,1\n",
    ],
)
def test_vc_reads_strings_and_tables(tmp_path, text):
    found = shattered(tmp_path, text)
    assert (found["rows"], found["dimension"], found["shattered"]) == (4, 2, [0, 2])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a,b\n0,1\n1,2\n", "row 3, column 2 (b)"),
        ("010\n01\n", "row 2"),
        ("rule,a,b\nh0,0,1\nh1,1,1\n", "names the rows, delete it, or in a file leave its heading"),
        ("0,1\n0,0\n1,0\n1,1\n", "row 1: '0, 1' could name the columns"),
        ("0O\n01\n10\n11\n", "row 1: '0O' could name the columns, or be a row with a bad cell"),
        ("01\n1O\n11\n", "row 2, column 2: 'O' is not 0 or 1"),
        ("0,O\n0,1\n1,0\n", "row 1: '0, O' could name"),
    ],
)
def test_vc_names_a_bad_cell(tmp_path, text, words):
    with pytest.raises(CompacError) as error:
        shattered(tmp_path, text)
    assert words in str(error.value)


@pytest.mark.parametrize("separator", ["", ","])
def test_vc_reads_a_very_long_row(tmp_path, separator):
    text = "".join(separator.join("0" * 139_999 + last) + "\n" for last in "01")
    assert shattered(tmp_path, text)["shattered"] == [139_999]


def test_a_plot_says_when_it_lacks_letters(tmp_path):
    (tmp_path / "t.csv").write_text("身高,y\n1,0\n2,1\n", "utf-8")
    for name, is_warned in [("p.png", True), ("p.svg", False)]:
        words = [tmp_path / "t.csv", "--class", "stump", "--plot", tmp_path / name]
        assert ("shows as boxes" in printed(learn, *words)) == is_warned
    assert ">身高</text>" in (tmp_path / "p.svg").read_text("utf-8")
