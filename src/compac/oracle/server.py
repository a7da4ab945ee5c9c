"""JSON-RPC 2.0, one message a line."""

import json
import math
from collections import deque
from typing import Any, BinaryIO, NoReturn

from compac.fast.certifying import SECOND, Budget
from compac.kernel import InvalidArgument, LimitExceeded, Undecided, Undefined
from compac.oracle.demand_methods import Entries, with_names
from compac.oracle.methods import METHODS
from compac.oracle.wire import MAX_BATCH, MAX_LINE, MAX_NESTING, Field, Request

CHECKING = SECOND // 100
"""The budget for the core's checks of one answer. One that fails is an internal error."""

_PARSE_ERROR, _BAD_REQUEST, _NO_METHOD, _INTERNAL, _PAST_LIMIT = -32700, -32600, -32601, -32603, 3
_CODES = {
    InvalidArgument: -32602,
    Undefined: 1,
    Undecided: 2,
    LimitExceeded: _PAST_LIMIT,
    MemoryError: _PAST_LIMIT,
}


def _not_json(word: str) -> NoReturn:
    raise json.JSONDecodeError(f"{word} is not JSON", word, 0)


_decode = json.JSONDecoder(parse_constant=_not_json).decode
_encode = json.JSONEncoder().encode


def _error(code: int, message: str, identity: object = None) -> dict[str, Any]:
    return {"jsonrpc": "2.0", "id": identity, "error": {"code": code, "message": message}}


def _no_stream(name: str, _: int) -> NoReturn:
    raise InvalidArgument(f"there is no stream on which to ask for the name {name[:40]!r}")


def _respond(request: object, entries: Entries) -> dict[str, Any] | None:
    """None for a notification, which gets no answer, not even an error."""
    if type(request) is not dict:
        return _error(_BAD_REQUEST, "a request must be an object")
    identity, method, params = request.get("id"), request.get("method"), request.get("params", {})
    if not (
        identity is None
        or type(identity) in (int, str)
        or (type(identity) is float and math.isfinite(identity))
    ):
        return _error(_BAD_REQUEST, '"id" must be a string, a number or null')
    if (
        request.get("jsonrpc") != "2.0"
        or type(method) is not str
        or type(params) not in (dict, list)
    ):
        return _error(
            _BAD_REQUEST,
            'a request has "jsonrpc": "2.0", a "method" string and a "params" object',
            identity,
        )
    if "id" not in request:
        return None  # no method has an effect, so there is nothing to do
    if method not in METHODS:
        return _error(
            _NO_METHOD, f"no method {method[:40]!r}; there are {', '.join(METHODS)}", identity
        )
    try:
        result = METHODS[method](Request(with_names(method, params, entries), Budget(CHECKING)))
        return {"jsonrpc": "2.0", "id": identity, "result": result}
    except Exception as error:
        code = next((code for kind, code in _CODES.items() if isinstance(error, kind)), _INTERNAL)
        return _error(code, (code != _INTERNAL and str(error)) or repr(error), identity)


def answer_line(line: bytes, entries: Entries = _no_stream) -> str | None:
    """The line that answers a line, if one is owed."""
    try:
        message = _decode(line.removeprefix(b"\xef\xbb\xbf").decode())
    except (json.JSONDecodeError, UnicodeDecodeError) as error:
        return (
            _encode(_error(_PARSE_ERROR, f"not JSON in UTF-8: {error}")) if line.strip() else None
        )
    except RecursionError:
        return _encode(_error(_PAST_LIMIT, f"a request may be nested {MAX_NESTING:,} deep"))
    except MemoryError:
        return _encode(_error(_PAST_LIMIT, "there is not enough memory to read this line"))
    except ValueError:
        return _encode(_error(_PAST_LIMIT, "a JSON integer may have at most 4,300 digits"))
    if type(message) is not list:
        response = _respond(message, entries)
        return None if response is None else _encode(response)
    if not message:
        return _encode(_error(_BAD_REQUEST, "a batch must hold a request"))
    if len(message) > MAX_BATCH:
        return _encode(_error(_PAST_LIMIT, f"a batch may hold at most {MAX_BATCH:,} requests"))
    responses = [response for request in message if (response := _respond(request, entries))]
    return _encode(responses) if responses else None


class _Client:
    """The other end of the streams. Requests that come during a call-back wait for their turn."""

    def __init__(self, source: BinaryIO, sink: BinaryIO, longest: int) -> None:
        self._source, self._sink, self._longest = source, sink, longest
        self._waiting, self._asked = deque[bytes](), 0

    def send(self, line: str) -> None:
        self._sink.write(line.encode() + b"\n")
        self._sink.flush()

    def _read(self) -> bytes:
        """The next line, and of one that is too long just enough to show it."""
        line = rest = self._source.readline(self._longest + 1)
        while len(line) > self._longest and rest and not rest.endswith(b"\n"):
            rest = self._source.readline(2**20)
        return line

    def next_line(self) -> bytes:
        return self._waiting.popleft() if self._waiting else self._read()

    def entry(self, name: str, precision: int) -> Any:
        self._asked += 1
        identity, params = f"a{self._asked}", {"name": name, "precision": precision}
        self.send(
            _encode({"jsonrpc": "2.0", "id": identity, "method": "name.entry", "params": params})
        )
        try:
            return Field(self._response(identity), "response")["result"]["point"].value
        except InvalidArgument as error:
            raise InvalidArgument(f"entry {precision} of {name[:40]!r}: {error}") from None

    def _response(self, identity: str) -> Any:
        while line := self._read():
            try:
                message = _decode(line.decode()) if line.strip() else []
            except (ValueError, RecursionError):
                raise InvalidArgument("the response is not a line of JSON in UTF-8") from None
            if type(message) is dict and "method" not in message:
                if message.get("id") != identity:
                    raise InvalidArgument(f'the response must have the "id" "{identity}"')
                if "error" in message:
                    raise InvalidArgument(f"the response is the error {message['error']!r:.200}")
                return message
            self._waiting.append(line)
            if len(self._waiting) > MAX_BATCH:
                raise LimitExceeded(f"at most {MAX_BATCH:,} lines may wait for a call-back to end")
        raise InvalidArgument("the input ended with no response")


def serve(source: BinaryIO, sink: BinaryIO, longest: int = MAX_LINE) -> None:
    """Answer each line until the input ends."""
    client = _Client(source, sink, longest)
    while line := client.next_line():
        if len(line) > longest and not line.endswith(b"\n"):
            client.send(_encode(_error(_PAST_LIMIT, f"a line may have at most {longest:,} bytes")))
        elif (reply := answer_line(line, client.entry)) is not None:
            client.send(reply)
