"""Gives cvc5 each obligation that z3 proved, from the folder of `compac check --smtlib DIR`.

It fails if cvc5 finds one false, or can't decide one of a proof that `undecided.txt` doesn't list.
The limits count cvc5's own steps, so the outcome is the same on any machine. On a few products
of unknowns it doesn't count them, and there a clock ends it.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import cvc5

EXCUSED = Path(__file__).with_name("undecided.txt")

TRIES = (
    {"enum-inst": "true", "cegqi": "false", "pre-skolem-quant": "on", "rlimit-per": "100000"},
    {"nl-ext-tplanes": "true", "rlimit-per": "100000"},
)


def _answer(script: str, options: dict[str, str]) -> str:
    terms = cvc5.TermManager()
    solver, symbols = cvc5.Solver(terms), cvc5.SymbolManager(terms)
    for name, value in {"tlimit-per": "10000", **options}.items():
        solver.setOption(name, value)
    parser = cvc5.InputParser(solver, symbols)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "obligation")
    said = ""
    while not (command := parser.nextCommand()).isNull():
        said += command.invoke(solver, symbols)
    return said.strip()


def decide(script: str) -> str:
    """`unsat`, `unknown`, or what is wrong: `sat`, or an error."""
    for options in TRIES:
        try:
            answer = _answer(script, options)
        except RuntimeError as error:
            return f"an error: {error}"
        if not answer.startswith("unknown"):
            return answer or "nothing"
    return "unknown"


def _body(file: Path) -> str:
    lines = file.read_text(encoding="utf-8").splitlines()
    return "\n".join(line for line in lines if not line.startswith(";"))


def _proof(file: Path) -> str:
    return file.stem.rpartition(".")[0]


def main(folder: Path) -> int:
    scripts = {file: _body(file) for file in sorted(folder.glob("*.smt2"))}
    if not scripts:
        print(f"{folder} holds no obligations")
        return 1
    distinct = list(dict.fromkeys(scripts.values()))
    with ProcessPoolExecutor() as pool:
        decided = dict(zip(distinct, pool.map(decide, distinct, chunksize=32), strict=True))
    answers = {file: decided[script] for file, script in scripts.items()}
    lines = EXCUSED.read_text(encoding="utf-8").splitlines()
    excused = {line.partition("#")[0].strip() for line in lines}
    sizes, counts = Counter(map(_proof, answers)), Counter(answers.values())
    undecided = Counter(_proof(file) for file, answer in answers.items() if answer == "unknown")
    for proof, count in undecided.items():
        print(f"{proof}: {count} of {sizes[proof]} undecided")
    problems = [
        f"cvc5 can't decide {file.name}: simplify it, or list {_proof(file)} in {EXCUSED.name}"
        if answer == "unknown"
        else f"cvc5 answers {file.name} with {answer}"
        for file, answer in answers.items()
        if answer != "unsat" and not (answer == "unknown" and _proof(file) in excused)
    ]
    whole = sizes.keys() - {_proof(file) for file, answer in answers.items() if answer != "unsat"}
    print(
        *problems,
        f"cvc5 confirms {counts['unsat']:,} of {len(answers):,} obligations ({len(distinct):,} "
        f"distinct), and leaves {counts['unknown']:,} undecided. It confirms all of {len(whole)} "
        f"of the {len(sizes)} proofs.",
        sep="\n",
    )
    return int(bool(problems))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: second_solver.py DIR")
    sys.exit(main(Path(sys.argv[1])))
