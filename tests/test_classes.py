"""The records of the classes, against their judges, and what importing them costs."""

import random
import subprocess
import sys
from fractions import Fraction

import pytest

import compac
from compac.answers.classes import CLASSES
from compac.strategies.reference.geometry import REFERENCES


def test_each_class_has_a_judge():
    assert set(REFERENCES) == set(CLASSES)


@pytest.mark.parametrize("kind", CLASSES)
def test_the_parts_of_a_record_are_about_the_class_of_its_judge(kind):
    record, judge, draw = CLASSES[kind], REFERENCES[kind], random.Random(0)
    dimension = 1 if record.on_the_line else 2
    for _ in range(40):
        points = [[Fraction(draw.randint(-3, 3)) for _ in range(dimension)] for _ in range(7)]
        examples = [(x, draw.randint(0, 1)) for x in points]
        fit = compac.learn(points, [y for _, y in examples], kind)
        assert len(fit.index) == len(record.entries(dimension))
        assert fit.errors == judge.fewest_mistakes(examples)
        assert fit.predict(points) == [judge.label(fit.index, x) for x in points]
        assert judge.fewest_mistakes([examples[row] for row in fit.conflict]) == min(fit.errors, 1)


@pytest.mark.parametrize(
    ("program", "unwanted"),
    [
        ("import compac; compac.learn([1, 2], [0, 1]).predict([3])", "compac.oracle"),
        ("from compac import *; import compac.tools.commands.predict", "sklearn"),
        ("import compac.tools.commands.real", "numpy"),
        ("import compac.tools.commands.serve", "numpy"),
        ("import compac.tools.commands.serve", "compac.theory"),
    ],
)
def test_a_call_loads_only_what_it_needs(program, unwanted):
    listing = f"{program}; import sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", listing], text=True).split()
    assert "compac.kernel" in loaded and unwanted not in loaded
