"""Play and analyse Wordle.

>>> import bitsleft
>>> position = bitsleft.Game("original").after("salet=bbbbb")
>>> bitsleft.suggest(position).suggestions[0].word
'courd'
"""

from importlib.util import find_spec
from typing import TYPE_CHECKING

from bitsleft.version import VERSION

__version__ = VERSION

if TYPE_CHECKING:
    from bitsleft.api import *  # noqa: F403
else:
    # The names load on first use, so that each command pays only for the modules that it needs.
    def __getattr__(name: str) -> object:
        # `from bitsleft import rules` asks here before it imports the module.
        if name == "__all__" or (
            name.isidentifier() and name[0] != "_" and not find_spec(f"bitsleft.{name}")
        ):
            from bitsleft import api

            if name == "__all__" or name in api.__all__:
                return getattr(api, name)
        raise AttributeError(f"module 'bitsleft' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return ["__version__", *__getattr__("__all__")]
