"""A claim as the engines see it. They use this interface, and nothing else of a claim."""

import inspect
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar, get_type_hints

from compac.claims.annotations import NoDomain, domain_of
from compac.claims.assertions import AuthoringError, Body, body_of
from compac.claims.case import CURRENT, RUNNING, Abandoned, Case, ClaimFailure
from compac.claims.domains import Domain, Draw, Recording, Scope, Tuning, draw_input, tuning_of
from compac.claims.source import current_source, module_source
from compac.claims.verdicts import Role
from compac.claims.written import fix_annotations


class NoSubject:
    """Stands for the subject of a claim that has none."""


NO_SUBJECT = NoSubject()


def first_paragraph(documented: object) -> str:
    return " ".join((inspect.getdoc(documented) or "").split("\n\n")[0].split())


@dataclass(frozen=True)
class Control:
    """A near miss that a claim must refute: another subject, or one hypothesis fewer."""

    name: str
    why: str
    subject: object = NO_SUBJECT
    dropped: str | None = None
    domains: Mapping[str, Domain[object]] = field(default_factory=dict)
    added_at: tuple[str, int] = ("", 0)  # a file and a line


@dataclass(eq=False, repr=False)
class Checkable:
    """`tuning` is what the claim itself asks for, on top of its domains'. `marks` are pytest's."""

    name: str
    function: Callable[..., object]
    subject: object
    tuning: Tuning
    controls: list[Control] = field(default_factory=list)
    pins: list[Recording | Mapping[str, object]] = field(default_factory=list)
    role: Role = "other"
    marks: list[object] = field(default_factory=list)

    is_proof: ClassVar[bool] = False

    def __post_init__(self) -> None:
        self._written = hash(current_source(self.function))
        self._fix_annotations = fix_annotations(self.function)
        with suppress(Exception):  # `validate` tries again, and reports it
            _ = self.domains  # an alias or a record's field may be worked out late too

    @property
    def proposition(self) -> str:
        return first_paragraph(self.function)

    @property
    def source(self) -> str:
        return self._body.source

    @property
    def effort(self) -> float:
        """What the profile's number of random cases is multiplied by."""
        return (self.tuning.effort or 1) * (tuning_of(self.domains.values()).effort or 1)

    @property
    def skips(self) -> dict[str, str]:
        """The engines that can't run it, each with the reason."""
        return tuning_of(self.domains.values()).skips | self.tuning.skips

    @cached_property
    def domains(self) -> dict[str, Domain[object]]:
        """Where each input comes from."""
        function = self.function
        try:
            self._fix_annotations()
            hints = get_type_hints(function, include_extras=True)
        except Exception as error:
            raise AuthoringError(function, f"an annotation can't be read: {error}") from None
        names = list(inspect.signature(function).parameters)
        if self.subject is not NO_SUBJECT and not names:
            raise AuthoringError(function, "with of=..., the first parameter takes the subject")
        domains = {}
        for name in names if self.subject is NO_SUBJECT else names[1:]:
            if name not in hints:
                problem = f"{name} has no annotation. Write its type, as in `{name}: int`"
                raise AuthoringError(function, problem)
            try:
                domains[name] = self._domain_of(hints[name], name)
            except NoDomain as error:
                raise AuthoringError(function, str(error)) from None
        return domains

    def about(self, subject: object) -> "Checkable":
        """The same claim, of another implementation."""
        return replace(self, subject=subject)

    def only_searched(self) -> "Checkable":
        """The same claim, kept from the prover."""
        return self

    def validate(self) -> None:
        """Raise the first of the author's mistakes that shows without a run."""
        if (inner := inspect.unwrap(self.function)) is not self.function:
            raise AuthoringError(
                inner if inspect.isfunction(inner) else self.function,
                f"a decorator has wrapped {self.name}, and the engines need the claim's own "
                "source: do the decorator's work inside the claim",
            )
        inputs, source = set(self.domains), self.source
        if self.is_proof:  # whose hypotheses are often in a function that several share
            source = module_source(self.function)
        for control in self.controls:
            if not set(control.domains) <= inputs:
                raise AuthoringError(self.function, f"{control.name} replaces an unknown input")
            if control.dropped and not control.domains and control.dropped not in source:
                problem = f"no hypothesis is named {control.dropped!r}: name it in its assume()"
                raise AuthoringError(self.function, problem)
        if any(not isinstance(pin, Recording) and set(pin) != inputs for pin in self.pins):
            raise AuthoringError(self.function, f"a pin must give exactly {sorted(inputs)}")

    def validate_source(self) -> None:
        """Raise if its file was edited since it was defined: the engines read that file."""
        if hash(current_source(self.function)) != self._written:
            raise AuthoringError(self.function, "this file has changed: load it again")

    def validate_assertions(self) -> None:
        """Raise if one can't fail. The other claims of its module may still be run."""
        for line, why in self._body.idle_assertions:
            raise AuthoringError(self.function, f"this assertion can't fail, since {why}", line)

    @property
    def is_unlimited(self) -> bool:
        """Whether each input's domain is said to give every value of its type."""
        return all(domain._whole for domain in self.domains.values())

    @cached_property
    def types(self) -> dict[str, object]:
        """What each input is declared to be."""
        hints = get_type_hints(self.function)
        return {name: hints[name] for name in self.domains}

    @property
    def said_to_be_whole(self) -> list[str]:
        """The inputs for which that rests on a user's word."""
        return [name for name, domain in self.domains.items() if not domain._vouched]

    @property
    def described(self) -> list[str]:
        """The inputs whose domains an author has described, rightly or not."""
        return [name for name, domain in self.domains.items() if not domain._literal]

    def limits(self, scope: Scope, notes: Mapping[str, str] | None = None) -> str:
        """What the domains say of the inputs in a scope, each with any note on it."""
        groups: dict[str, list[str]] = {}
        for name, domain in self.domains.items():
            note = f" [{notes[name]}]" if notes and notes.get(name) else ""
            groups.setdefault(domain._describe(scope) + note, []).append(name)
        said = "; ".join(f"{', '.join(names)}: {words}" for words, names in groups.items())
        return said or "its one case"

    def draw(self, draw: Draw, control: Control | None = None) -> dict[str, object]:
        """The inputs of one case."""
        replaced = {} if control is None else control.domains
        return {
            name: draw_input(draw, replaced.get(name, domain))
            for name, domain in self.domains.items()
        }

    def run(self, source: Draw | Mapping[str, object], control: Control | None = None) -> Case:
        """One case. Every engine comes through here."""
        subject = self.subject
        if control is not None and control.subject is not NO_SUBJECT:
            subject = control.subject
        body, case = self._body, Case(None if control is None else control.dropped)
        token = CURRENT.set(case)
        RUNNING.append(case)
        try:
            with case:
                case.inputs = self.draw(source, control) if isinstance(source, Draw) else source
                body.run(*([] if subject is NO_SUBJECT else [subject]), **case.inputs)
            told = all(case.tellings) if case.tellings else not body.calls_telling
            case.end("telling" if case.checked and told else "dull")
        except Abandoned:
            pass
        except ClaimFailure as failure:
            case.end("failed", failure)
        except Exception as error:
            case.end("crashed", error)
        finally:
            case.settle()
            CURRENT.reset(token)
            RUNNING.remove(case)
        return case

    def _domain_of(self, annotation: object, name: str) -> Domain[object]:
        return domain_of(annotation, name)

    @cached_property
    def _body(self) -> Body:
        return body_of(self.function, self.role == "lemma" and self.subject is not NO_SUBJECT)
