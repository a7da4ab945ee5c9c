"""The numbering of Turing machines, and the list of those that halt.

Statement: the well-formed machines with two symbols or more are numbered by $ℕ$ one to one. They
come by shape, in the order of `unpair` on the states less 1 and the symbols less 2, and then by
their moves, read as digits with the first lowest. `halting_set` lists just the numbers of the
machines that halt on the blank tape, each at one stage.

Why: the machines of one shape are the numerals of one length, with a move for each digit. Machine
$n$ appears at the stage that pairs $n$ with its running time.

Not checked: nothing.

Source: the numbering is our own.

Uses: machine_laws, machine_numbers, enumeration_laws
"""

from collections.abc import Callable

from compac.claims import assume, every, exhibit, lemma, proof, some, steps, unfold, use
from compac.kernel import (
    HALT,
    NATURALS,
    EnumerableSet,
    Machine,
    Move,
    halting_set,
    pair,
    unpair,
)
from compac.kernel.computability.machines import (
    machine_numbered,
)
from compac.theorems.contracts.enumeration_laws import pair_is_injective, pair_undoes_unpair
from compac.theorems.contracts.machine_laws import tape_is_the_configuration
from compac.theorems.lemmas.machine_numbers import (
    Number,
    choices,
    machine_has_its_place,
    place_is_defined,
    place_of,
    place_tells_the_machine,
)
from compac.theorems.lemmas.numerals import (
    Small,
)
from compac.theorems.lemmas.turing_machines import (
    AnyMachine,
    Time,
    after,
    halted_machine_stays,
    is_well_formed,
    run_is_defined,
    run_starts,
    well_formed_machine_has_a_move,
)


def count_of(shape: int) -> int:
    """How many machines have the shape with that number."""
    states, symbols = unpair(shape)[0] + 1, unpair(shape)[1] + 2
    count: int = choices(states, symbols) ** (symbols * states)
    return count


def machines_before(shape: int) -> int:
    return sum(count_of(earlier) for earlier in range(shape))


def number_of(machine: Machine) -> int:
    shape = pair(len(machine.rows) - 1, len(machine.rows[0]) - 2)
    return machines_before(shape) + place_of(machine)


@lemma(of=count_of, using=[pair_undoes_unpair])
def each_shape_has_a_machine(count_of: Callable[[int], int], shape: Small) -> None:
    """No shape is empty."""
    assume(shape >= 0)
    assert count_of(shape) > 0


@proof(
    of=Machine.numbered, using=[pair_undoes_unpair, each_shape_has_a_machine, machine_has_its_place]
)
def numbering_is_injective(numbered: Callable[[int], Machine], n: Number) -> None:
    """Machine $n$ is well formed, has two symbols or more, and has the number $n$."""
    assume(n >= 0)
    machine = numbered(n)
    assert is_well_formed(machine) and len(machine.rows[0]) >= 2
    assert number_of(machine) == n


@numbering_is_injective.invariant(decreases=lambda number: number)
def shapes_so_far(n: int, number: int, shape: int, states: int, symbols: int, done: int) -> bool:
    unfold(count_of, done)
    return (
        shape == done
        and (states - 1, symbols - 2) == unpair(done)
        and 0 <= number == n - machines_before(done)
    )


@numbering_is_injective.control
def changes_size_one_late(number: int) -> Machine:
    """Has > for ≥ at the end of the first shape, so that one number wraps round to its start."""
    return machine_numbered(number, 1, 2) if number <= count_of(0) else Machine.numbered(number)


numbering_is_injective.pin(n=64)


@proof(of=Machine.numbered, using=[numbering_is_injective])
def numbering_is_surjective(numbered: Callable[[int], Machine], machine: AnyMachine) -> None:
    """Each well-formed machine with two symbols or more is the one with its number."""
    assume(is_well_formed(machine) and len(machine.rows[0]) >= 2)
    with steps():
        use(number_is_among_those_of_its_shape, machine)
        other = numbered(number_of(machine))
        use(number_is_among_those_of_its_shape, other)
        a, b = [pair(len(one.rows) - 1, len(one.rows[0]) - 2) for one in (machine, other)]
        if a != b:
            use(shapes_come_in_turn, min(a, b) + 1, max(a, b))
        assert a == b
        use(place_tells_the_machine, machine, other, len(machine.rows), len(machine.rows[0]))
    assert numbered(number_of(machine)) == machine


@numbering_is_surjective.control
def has_no_digit_for_a_halt(number: int) -> Machine:
    """Decodes the next state among the rows alone."""
    rows = Machine.numbered(number).rows
    return Machine(
        tuple([tuple([Move(m.write, m.shift, max(m.state, 0)) for m in row]) for row in rows])
    )


# The machines that halt.


def halts_at(machine: Machine, t: int) -> bool:
    """Whether a machine takes exactly t steps to halt on the blank tape."""
    return t > 0 and after(machine, (), t).state == HALT != after(machine, (), t - 1).state


RUNNING = (pair_undoes_unpair, numbering_is_injective, tape_is_the_configuration, run_is_defined)


@proof(of=halting_set, using=RUNNING)
def stage_lists_a_machine_at_its_running_time(
    halting: Callable[[], EnumerableSet], stage: Number
) -> None:
    """The stage that pairs $n$ with $t$ lists $n$ if machine $n$ halts after exactly $t$ steps, and
    otherwise nothing."""
    assume(stage >= 0)
    n, t = unpair(stage)
    with steps():
        use(run_starts, Machine.numbered(n), ())
    assert halting().at_stage(stage) == (n if halts_at(Machine.numbered(n), t) else None)


@proof(of=halting_set, using=RUNNING)
def halting_machine_is_listed_once(
    halting: Callable[[], EnumerableSet], n: Number, t: Time, stage: Number, other: Number
) -> None:
    """If machine $n$ has halted by some step, then a stage lists $n$. If a stage lists $n$, then
    the machine halts, and no other stage lists it."""
    assume(min(n, t, stage, other) >= 0)
    at_stage, machine = halting().at_stage, Machine.numbered(n)
    if after(machine, (), t).state == HALT:
        with steps():
            use(run_starts, machine, ())
            time = some(s for s in range(t + 1) if after(machine, (), s).state == HALT)
            assert halts_at(machine, time)
            use(unpair_undoes_pair, n, time)
            exhibit(pair(n, time))
        assert any(at_stage(k) == n for k in every(NATURALS))
    if at_stage(stage) == n:
        with steps():
            (_, time), (m, other_time) = unpair(stage), unpair(other)
            use(running_time_is_unique, machine, time, other_time)
            assert halts_at(machine, time)
            if at_stage(other) == n:
                assert m == n and halts_at(machine, other_time)
                assert unpair(other) == unpair(stage)
        assert after(machine, (), unpair(stage)[1]).state == HALT
        assert other == stage or at_stage(other) != n


@stage_lists_a_machine_at_its_running_time.control
@halting_machine_is_listed_once.control
def lists_whatever_has_halted() -> EnumerableSet:
    """Lists a machine again at each later stage that runs it."""

    def at_stage(stage: int) -> int | None:
        n, fuel = unpair(stage)
        return n if Machine.numbered(n).run(fuel).halted else None

    return EnumerableSet(at_stage)


stage_lists_a_machine_at_its_running_time.pin(stage=pair(0, 2))
halting_machine_is_listed_once.pin(n=0, t=1, stage=pair(0, 1), other=pair(0, 2))


# Lemmas.


@lemma(using=[each_shape_has_a_machine], decreases=lambda shape, later: later)
def shapes_come_in_turn(shape: Small, later: Small) -> None:
    """The numbers of one shape end before those of a later one start."""
    assume(0 <= shape <= later)
    with steps():
        if shape < later:
            use(shapes_come_in_turn, shape, later - 1)
    assert machines_before(shape) <= machines_before(later)


@lemma(using=[pair_undoes_unpair, each_shape_has_a_machine, place_is_defined])
def number_is_among_those_of_its_shape(machine: AnyMachine) -> None:
    """A machine's number lies between the start of its shape and that of the next."""
    assume(is_well_formed(machine) and len(machine.rows[0]) >= 2)
    states, symbols = len(machine.rows), len(machine.rows[0])
    shape = pair(states - 1, symbols - 2)
    with steps():
        use(unpair_undoes_pair, states - 1, symbols - 2)
        unfold(count_of, shape)
        use(place_tells_the_machine, machine, machine, states, symbols)
        use(shapes_come_in_turn, 0, shape)
    assert shape >= 0 and unpair(shape) == (states - 1, symbols - 2)
    assert 0 <= machines_before(shape) <= number_of(machine) < machines_before(shape + 1)


@lemma(using=[run_is_defined, well_formed_machine_has_a_move])
def running_time_is_unique(machine: AnyMachine, s: Time, t: Time) -> None:
    """A machine halts at one step at most."""
    assume(is_well_formed(machine) and min(s, t) >= 0)
    with steps():
        if s != t:
            use(halted_machine_stays, machine, (), min(s, t), max(s, t) - 1)
    assert s == t or not (halts_at(machine, s) and halts_at(machine, t))


@lemma(using=[pair_undoes_unpair])
def unpair_undoes_pair(first: Small, second: Small) -> None:
    """A pair's code is a natural number that splits into it."""
    assume(min(first, second) >= 0)
    with steps():
        use(pair_is_injective, first, second, 0, 0)
        use(pair_is_injective, first, second, *unpair(pair(first, second)))
    assert pair(first, second) >= 0 and unpair(pair(first, second)) == (first, second)
