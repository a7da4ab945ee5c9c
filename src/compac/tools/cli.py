"""The `compac` command. Only the module of the command that is asked for gets imported."""

import argparse
import errno
import importlib
import os
import signal
import sys
from collections.abc import Callable, Sequence

import compac
from compac.fast.certifying import FailedCheck
from compac.kernel.errors import CompacError, Undecided
from compac.tools import streams

COMMANDS = {
    "check": "attack claims with Hypothesis, CrossHair and full enumeration",
    "list": "list the theorems",
    "show": "show a theorem: its statement, claims, controls and limits",
    "new": "start a theorem module",
    "report": "write the results as a static site",
    "refute": "run an impossibility proof against your own function or program",
    "verify": "replay a certificate from refute",
    "learn": "find a hypothesis with the fewest mistakes on a table",
    "predict": "label the rows of a table with a rule that learn wrote",
    "pac": "learn a target from random real points, and certify the true error",
    "real": "evaluate a real number to any number of digits",
    "machine": "run a Turing machine",
    "vc": "find the VC dimension of a 0/1 table",
    "serve": "answer the oracle protocol on standard input and output",
    "conform": "test an implementation through the oracle protocol",
    "vectors": "write test vectors",
}

# These run in a worker, because a user's file may end the process that imports it.
_IMPORTING = {"check", "list", "show", "new", "report", "refute", "verify"}


def _dispatch(words: list[str]) -> int:
    if not words or words[0] not in COMMANDS:
        if words and not words[0].startswith("-"):
            from compac.support.suggest import nearest

            raise CompacError(f"there is no command {words[0]!r}.{nearest(words[0], COMMANDS)}")
        parser = argparse.ArgumentParser(prog="compac", description=compac.__doc__)
        parser.add_argument("--version", action="version", version=f"compac {compac.__version__}")
        listed = parser.add_subparsers(metavar="COMMAND")
        for name, summary in COMMANDS.items():
            listed.add_parser(name, help=summary)
        parser.parse_args(words)
        parser.print_help(sys.stderr)
        return 2
    command = importlib.import_module(f"compac.tools.commands.{words[0]}")
    parser = argparse.ArgumentParser(
        f"compac {words[0]}", description=COMMANDS[words[0]], allow_abbrev=False
    )
    command.arguments(parser)
    parse = getattr(command, "parse", argparse.ArgumentParser.parse_intermixed_args)
    options = parse(parser, words[1:])
    if getattr(options, "write_known_failures", None) is None:
        streams.require_output()
    if words[0] not in _IMPORTING:
        return _status(lambda: command.run(options))
    from compac.engines.isolation import in_subprocess

    def run() -> int:
        signal.signal(signal.SIGINT, lambda *_: None)  # the process above hears it, and ends this
        streams.reserve_output()
        return _status(lambda: command.run(options))

    return in_subprocess(run, in_foreground=True)


class _Stopped(BaseException):
    """A signal. Leaving by an exception lets a command wait for its children to end."""


def _stop(number: int, _: object) -> None:
    raise _Stopped(number)


def _status(run: Callable[[], int]) -> int:
    """Run a command, and turn each way in which it may end into a status and at most one line."""
    try:
        try:
            return run()
        finally:
            sys.stdout.flush()
    except _Stopped as stop:
        return 128 + int(stop.args[0])
    except streams.OutputLost as lost:
        if lost.errno == errno.EPIPE:
            return 128 + signal.SIGPIPE
        status, message = 2, f"standard output can't be written: {os.strerror(lost.errno)}"
    except (CompacError, OSError) as error:
        status, message = 3 if isinstance(error, Undecided) else 2, str(error)
    except FailedCheck as error:
        status, message = 3, str(error)
    except MemoryError:
        status, message = 3, "the memory ran out"
    except KeyboardInterrupt:
        status, message = 128 + signal.SIGINT, "interrupted"
    except Exception:  # a fault of ours, for which Python's own status, 1, would say "refuted"
        sys.excepthook(*sys.exc_info())
        return 3
    from compac.support.terminal import one_line

    # An indented line, such as a caret under an expression, can't be taken for another message.
    print("compac: " + "\n  ".join(map(one_line, message.split("\n  "))), file=sys.stderr)
    return status


def main(arguments: Sequence[str] | None = None) -> int:
    """The whole of a process: it takes over the standard streams and the signals."""
    streams.take_over()
    for stop in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(stop) != signal.SIG_IGN:  # as under nohup
            signal.signal(stop, _stop)
    return _status(lambda: _dispatch(list(sys.argv[1:] if arguments is None else arguments)))
