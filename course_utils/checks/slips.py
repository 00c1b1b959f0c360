"""Slips that can be read from an answer's own code. They are looked for only once it has failed."""

import dis
import inspect
from collections.abc import Iterator
from types import CodeType

from .cases import KnownMistake
from .error_messages import POWER
from .running import Answer


def code_within(code: CodeType) -> Iterator[CodeType]:
    """The code itself, and that of its comprehensions and inner functions."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from code_within(constant)


def find_slip(function: Answer) -> KnownMistake | None:
    code = getattr(inspect.unwrap(function), "__code__", None)
    if code is None:
        return None
    steps = [list(dis.get_instructions(each)) for each in code_within(code)]
    if any(map(_has_loop_that_cannot_repeat, steps)):
        explanation = (
            "A loop never reaches its second round, because `return` is inside it. Check the indentation."
        )
        return KnownMistake("return inside the loop", explanation)

    every = [step for each in steps for step in each]
    reads = [step.argval for step in every if "LOAD_FAST" in step.opname or step.opname == "LOAD_DEREF"]
    names_read = {name for read in reads for name in (read if isinstance(read, tuple) else [read])}
    arguments = code.co_varnames[: code.co_argcount]
    unused = [name for name in arguments if name not in names_read]
    if len(unused) == 1 < len(arguments):
        return KnownMistake(
            f"{unused[0]} ignored", f"The function never uses `{unused[0]}`, but the result depends on it."
        )
    if any(step.opname == "BINARY_OP" and step.argrepr == "^" for step in every):
        return KnownMistake(*POWER)
    return None


def _has_loop_that_cannot_repeat(steps: list[dis.Instruction]) -> bool:
    loops = [step for step in steps if step.opname == "FOR_ITER"]
    back = [step for step in steps if "JUMP_BACKWARD" in step.opname and "NO_INTERRUPT" not in step.opname]
    # A long loop's jump lands on an EXTENDED_ARG just before its FOR_ITER.
    return any(not any(loop.offset - 2 <= jump.argval <= loop.offset for jump in back) for loop in loops)
