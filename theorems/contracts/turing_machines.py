"""The laws of Turing machines.

Statement: a machine with up to 25 states and 10 symbols can be read back from its text, and the
machines with two symbols or more are numbered by $ℕ$ one to one. A recurrence holds for a machine
just if, from its start, the states and the symbols read on the blank tape repeat for ever with its
period and its shift. Such a run never halts. With enough fuel, marking the steps $0, 1, 2, 4, ...$
finds a recurrence whenever there is one.

Why: machines of one size are the numerals of one length. If a period ends in the state that it
began in, and all that the head can reach looks as it did, then the next period repeats it.
Some mark comes after the start of the recurrence, and stays for longer than its period.

Checked: runs, the layout of binary input and output, and recurrences, against a second simulator.
That a certified machine never halts is checked with two and three states, where one that halts
does so within 6 and 21 steps. Larger machines are built to run for 130,000 steps, to have a period
of 75,000, or to stop repeating 400 cells away.

Not checked: that 6 and 21 are the greatest running times, which is a published theorem.

Source: the running times are due to Radó (1962) and Lin (1963), as reported in mxdys's Coq-BB5,
which proves them again. The numbering and the exact fuel are our own derivation.

Uses: enumeration_laws

Claims by sentence:
  "can be read back from its text": text_gives_the_machine_back, each_number_has_its_own_machine,
    each_machine_has_a_number
  "A recurrence holds for a machine just if": a_recurrence_holds_only_if_the_run_repeats_for_ever
  "Such a run never halts": a_recurrence_holds_only_if_the_run_repeats_for_ever
  "finds a recurrence whenever there is one": the_search_finds_each_cycle_in_place_or_adrift,
    a_repeat_is_certified_just_if_it_lasts
"""

from collections.abc import Callable
from itertools import count, islice, product, takewhile

from compac.claims import claim, telling
from compac.kernel import (
    HALT,
    Done,
    InvalidArgument,
    Machine,
    Move,
    Outcome,
    PartialFunction,
    Pending,
    Recurrence,
    Run,
    find_recurrence,
)
from compac.kernel.computability.machines import Tape
from compac.strategies.named.long_runs import BuiltToRepeat
from compac.strategies.named.machines import (
    EarlyStep,
    FourSymbolMachine,
    FuelToRecur,
    GoedelNumber,
    NormalFormMachine,
    RunFuel,
    ShortInput,
    SmallMachine,
    SpelledMachine,
    TinyMachine,
)
from compac.strategies.reference.machines import (
    machines_before,
    number_of,
    simulate,
    watch_for_repeats,
)


@claim(of=Machine.run)
def runs_agree_with_a_second_simulator(
    run: Callable[[Machine, int], Run], machine: SmallMachine, fuel: RunFuel
) -> None:
    """A run agrees with a second simulator on halting, on its steps and on its non-blank cells."""
    history = simulate(machine.rows, fuel)
    nonblank = sum(symbol != 0 for symbol in history.left + history.right)
    telling(fuel > 0)
    assert run(machine, fuel) == Run(history.halted, len(history.moments), nonblank)


@runs_agree_with_a_second_simulator.control
def counts_each_written_cell(machine: Machine, fuel: int) -> Run:
    """Takes the size of the tape's dictionary, and forgets that a machine may write a blank."""
    tape = Tape(machine)
    tape.advance(fuel)
    return Run(tape.state == HALT, tape.steps, len(tape.cells))


@claim(of=Machine.function)
def input_and_output_start_at_the_head(
    function: Callable[[Machine], PartialFunction[int, int]],
    machine: FourSymbolMachine,
    n: ShortInput,
) -> None:
    """A machine's input and output run rightwards from the head, lowest bit first, and the output
    ends at the first symbol that is no bit."""
    history = simulate(machine.rows, 30, [int(bit) + 1 for bit in f"{n:b}".lstrip("0")[::-1]])
    bits = "".join(str(s - 1) for s in takewhile(lambda s: s in (1, 2), history.right))
    telling(history.halted)
    expected = Done(int("0" + bits[::-1], 2)) if history.halted else Pending()
    assert function(machine)(n, 30) == expected


@input_and_output_start_at_the_head.control
def writes_zero_as_one_bit(machine: Machine) -> PartialFunction[int, int]:
    """Starts from a 0 bit for the input 0, where the blank tape is meant."""

    def run(n: int, fuel: int) -> Outcome[int]:
        history = simulate(machine.rows, fuel, [int(bit) + 1 for bit in f"{n:b}"[::-1]])
        bits = takewhile(lambda s: s in (1, 2), history.right)
        return Done(sum((s - 1) << k for k, s in enumerate(bits))) if history.halted else Pending()

    return PartialFunction(run)


@claim(of=Machine.parse)
def text_gives_the_machine_back(parse: Callable[[str], Machine], spelling: SpelledMachine) -> None:
    """A machine's text parses to its moves, where a letter with no row halts and --- is 1RZ. The
    machine prints with Z for each halt, and that text parses to it again. A last move that writes
    a symbol with no column is refused."""
    machine = parse(spelling.text)
    assert machine.rows == spelling.rows
    assert str(machine) == spelling.printed
    assert repr(machine) == f"Machine.parse('{spelling.printed}')"
    assert parse(spelling.printed) == machine
    try:
        parse(f"{spelling.text[:-3]}9RA")
    except InvalidArgument:
        assert len(machine.rows[0]) < 10
    else:
        assert len(machine.rows[0]) == 10


@text_gives_the_machine_back.control
def an_undefined_move_writes_a_blank(text: str) -> Machine:
    """Reads --- as 0RZ, which changes the published counts of ones."""
    return Machine.parse(text.replace("---", "0RZ"))


def _decoded(number: int, *, sized_like: Machine, least_state: int) -> Machine:
    """For the controls: a number's place among the machines of one size, with a move a digit."""
    states, symbols = len(sized_like.rows), len(sized_like.rows[0])
    digits = [Move(*move) for move in product(range(symbols), (-1, 1), range(least_state, states))]
    place = number - machines_before(states, symbols)
    moves = (digits[place // len(digits) ** k % len(digits)] for k in count())
    return Machine(tuple(tuple(islice(moves, symbols)) for _ in range(states)))


@claim(of=Machine.numbered)
def each_number_has_its_own_machine(
    numbered: Callable[[int], Machine], number: GoedelNumber
) -> None:
    """A number can be recovered from its machine, so no two numbers share one."""
    assert number_of(numbered(number)) == number


@each_number_has_its_own_machine.control
def changes_size_one_late(number: int) -> Machine:
    """Has > for ≥ at the end of a size, so that one number wraps round to that size's start."""
    return _decoded(number, sized_like=Machine.numbered(max(number - 1, 0)), least_state=HALT)


@claim(of=Machine.numbered)
def each_machine_has_a_number(numbered: Callable[[int], Machine], machine: TinyMachine) -> None:
    """The numbering misses no machine with two symbols or more."""
    assert numbered(number_of(machine)) == machine


@each_machine_has_a_number.control
def has_no_digit_for_a_halt(number: int) -> Machine:
    """Decodes the next state among the rows alone."""
    return _decoded(number, sized_like=Machine.numbered(number), least_state=0)


@claim(of=Recurrence.holds_for)
def a_recurrence_holds_only_if_the_run_repeats_for_ever(
    holds: Callable[[Recurrence, Machine], bool], machine: NormalFormMachine, last: EarlyStep
) -> None:
    """A recurrence holds for a machine just if the run repeats from its start with its period and
    its shift. So none holds for a machine that halts.

    Each start and period that end by step `last` are tried.
    """
    history, repeats = watch_for_repeats(machine, last), False
    heads = [head for _, _, head in history.moments] + [0] * last
    for start, period in ((s, p) for s in range(last) for p in range(1, last - s + 1)):
        drift, moved = history.drift(start, period), heads[start + period] - heads[start]
        repeats |= drift is not None
        assert holds(Recurrence(start, period, moved), machine) == (drift is not None)
        assert drift is None or not holds(Recurrence(start, period, drift + 1), machine)
    telling(repeats or history.halted)


@a_recurrence_holds_only_if_the_run_repeats_for_ever.control
def looks_only_under_the_head(recurrence: Recurrence, machine: Machine) -> bool:
    """Is content if the state and the symbol under the head come back."""
    end = recurrence.start + recurrence.period
    moments = simulate(machine.rows, end + 1).moments
    if len(moments) <= end:
        return False
    state, symbol, head = moments[recurrence.start]
    return moments[end] == (state, symbol, head + recurrence.shift)


@a_recurrence_holds_only_if_the_run_repeats_for_ever.control
def trusts_two_equal_periods(recurrence: Recurrence, machine: Machine) -> bool:
    """Sees the second period repeat the first, and forgets what lies ahead of a drifting head."""
    history = simulate(machine.rows, recurrence.start + 2 * recurrence.period + 1)
    return history.drift(recurrence.start, recurrence.period) == recurrence.shift


# 1RB1RZ_0RC1RZ_1LC0RC, one of the few whose first repeat doesn't last, and its mirror image.
a_recurrence_holds_only_if_the_run_repeats_for_ever.pin("search:0,0,5,8,5,6")
a_recurrence_holds_only_if_the_run_repeats_for_ever.pin("search:1,0,2,11,2,6")


def _last_mark(step: int) -> int:
    """The greatest of 0, 1, 2, 4, ... that is below `step`."""
    return (1 << (step - 1).bit_length()) // 2


@claim(of=find_recurrence)
def the_search_finds_each_cycle_in_place_or_adrift(
    find: Callable[[Machine, int], Outcome[Recurrence]],
    machine: NormalFormMachine,
    fuel: FuelToRecur,
) -> None:
    """The search for a recurrence answers at the first step that ends a true period since the last
    mark, and no sooner."""
    history = watch_for_repeats(machine, fuel)
    expected: Outcome[Recurrence] = Pending()
    for step in range(1, fuel + 1):
        mark = _last_mark(step)
        if (drift := history.drift(mark, step - mark)) is not None:
            expected = Done(Recurrence(mark, step - mark, drift))
            assert (find(machine, step - 1), find(machine, step)) == (Pending(), expected)
            break
    telling(isinstance(expected, Done) or history.halted)
    assert find(machine, fuel) == expected


@the_search_finds_each_cycle_in_place_or_adrift.control
def waits_for_the_same_configuration(machine: Machine, fuel: int) -> Outcome[Recurrence]:
    """Looks for cycles in place, and misses each one that drifts."""
    tried = (Recurrence(_last_mark(k), k - _last_mark(k), 0) for k in range(1, fuel + 1))
    return next((Done(found) for found in tried if found.holds_for(machine)), Pending())


@the_search_finds_each_cycle_in_place_or_adrift.control
def never_moves_the_mark(machine: Machine, fuel: int) -> Outcome[Recurrence]:
    """Compares each step with the start, and misses a run that takes a while to settle."""
    moments = simulate(machine.rows, fuel + 1).moments
    tried = (Recurrence(0, k, head) for k, (_, _, head) in enumerate(moments) if k > 0)
    return next((Done(found) for found in tried if found.holds_for(machine)), Pending())


@claim(of=find_recurrence)
def a_repeat_is_certified_just_if_it_lasts(
    find: Callable[[Machine, int], Outcome[Recurrence]], built: BuiltToRepeat
) -> None:
    """A counter that starts again has a recurrence, which is found one period after the first mark
    that is past its start and stays for a period. A walk over ones that ends in a halt has none."""
    machine, repeat = built.machine, built.repeat
    assert repeat.holds_for(machine) == built.lasts
    if built.lasts:
        mark = 2 * _last_mark(max(repeat.start, repeat.period))
        assert find(machine, mark + repeat.period) == Done(Recurrence(mark, repeat.period, 0))
    else:
        assert find(machine, 4 * repeat.start) == Pending()


a_repeat_is_certified_just_if_it_lasts.control(never_moves_the_mark)
