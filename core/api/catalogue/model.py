"""What a catalogue entry holds. The strings name enumerators of core/api/function.hpp.

A formula is a C expression over the function's parameter names and the helpers of core/api/exact.hpp.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Union


@dataclass(frozen=True)
class Choices:
    name: str
    enumerators: tuple[str, ...]


@dataclass(frozen=True)
class Operand:
    access: str
    side: str
    bytes: str
    offset: str = "0"


@dataclass(frozen=True)
class Bound:
    least: str
    when: str = "1"


@dataclass(frozen=True)
class Parameter:
    """One number or address: an argument, or a member of a struct that is one."""

    name: str
    role: str
    width: str
    fortran: str
    minimum: int = 0
    nullable: bool = False
    choices: Choices | None = None
    kind: str = "none"
    operand: Operand | None = None
    bound: Bound | None = None
    indirect: bool = False


@dataclass(frozen=True)
class Struct:
    name: str
    c_type: str
    members: tuple[Parameter, ...]
    words: int = 0  # the size of one that is passed by value; 0 for one behind a pointer


Argument = Union[Parameter, Struct]


@dataclass(frozen=True)
class Effect:
    name: str = "none"
    kind: str = "none"
    subject: str | None = None  # the parameter that holds or receives the address; None for the returned value
    asked: str = "0"
    granted: str | None = None
    accepts: tuple[str, ...] = ()


@dataclass(frozen=True)
class Function:
    library: str
    name: str
    symbol: str
    arguments: tuple[Argument, ...]
    effect: Effect = Effect()
    returns: str = "status"
    per_thread_suffix: str | None = None
    aliases: tuple[str, ...] = ()
    binds: str | None = None  # the C function that a Fortran interface should name instead
    variadic_count: str | None = None
    declared_if: str = "1"  # the preprocessor condition under which the toolkit's headers have the prototype

    @property
    def parameters(self) -> list[Parameter]:
        return [p for a in self.arguments for p in (a.members if isinstance(a, Struct) else (a,))]

    @property
    def spellings(self) -> list[str]:
        per_thread = [self.symbol + self.per_thread_suffix] if self.per_thread_suffix else []
        return [self.symbol, *per_thread, *self.aliases]
