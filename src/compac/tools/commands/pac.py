"""`compac pac`."""

import argparse
import json
from pathlib import Path

from compac.answers.classes import CLASSES
from compac.answers.experiments import DISTRIBUTIONS, plan
from compac.fast import numerals
from compac.kernel import Rational
from compac.support.files import create
from compac.support.terminal import progress_bar, say
from compac.tools.commands._options import add_certify, add_json, whole_number, with_minus_signs


def arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--class", dest="kind", required=True, choices=list(CLASSES), help="the hypothesis class")
    add(
        "--distribution",
        required=True,
        choices=list(DISTRIBUTIONS),
        help="on the unit cube, or with independent standard coordinates",
    )
    add("--target", required=True, metavar="INDEX", help='such as "1/pi,sqrt(2)/2"')
    add("--epsilon", required=True, metavar="E", help="the true error that is allowed")
    add("--delta", default="0.05", metavar="D", help="the chance of a greater one (default: 0.05)")
    add(
        "--size", type=whole_number(1), metavar="M", help="of a sample (default: by the best bound)"
    )
    add("--trials", type=whole_number(1), default=1, metavar="N", help="samples (default: 1)")
    add("--seed", type=int, default=0, metavar="N", help="of the samples (default: 0)")
    add(
        "--plot",
        type=Path,
        metavar="FILE",
        help="draw the sample, or with --trials the learning curve, as .png, .svg or .pdf",
    )
    add_certify(parser)
    add_json(parser)


def parse(parser: argparse.ArgumentParser, words: list[str]) -> argparse.Namespace:
    options = with_minus_signs(parser, words)
    options.target = options.target.strip()
    return options


def run(options: argparse.Namespace) -> int:
    planned = plan(
        options.kind,
        options.distribution,
        options.target,
        options.epsilon,
        options.delta,
        options.size,
        options.trials,
        options.seed,
        options.certify,
    )
    if options.plot is not None:
        from compac.answers.experiment_plot import drawing
        from compac.answers.plot import check_name, picture

        check_name(options.plot)
    with progress_bar() as progress:
        found = planned.run(progress)
        if options.plot is not None:
            create(options.plot, picture(lambda: drawing(found, progress), options.plot))
    if not options.json:
        say(repr(found))
        return 0
    trials = [
        {key: [numerals.write(Rational(x)) for x in part] for key, part in vars(trial).items()}
        for trial in found.trials
    ]
    counts = {"size": found.size, "failures": found.failures, "undecided": found.undecided}
    bound = {"bound": found.bound, "basis": found.basis}
    standing = {"certified": found.certified, "unconfirmed": found.unconfirmed}
    print(json.dumps({"format": 1, **counts, **bound, **standing, "trials": trials}))
    return 0
