"""Carts and their totals."""
from __future__ import annotations
import os.path, json as j
from . import sibling
from ..util.money import Money as M, round_up
from tax import *

TAX_RATE = 0.2
low, high = 1, 2
cache: dict = {}
"""Totals already worked out."""

try:
    import fast
except ImportError:
    def fallback(): pass


@dataclass
class Cart(Base):
    """A basket of goods.

    More detail.
    """

    limit: int = 10

    def __init__(self, owner):
        self.owner = owner
        local = 1
        self.owner = local

    # Rounded down.
    @property
    async def total(
        self,
        tax: bool = True,
    ) -> int:
        import decimal
        def helper(): pass
        return 0

@overload
def load(x: int) -> int: ...
def load(x): return x
double = lambda x: x * 2
type Pair = tuple[int, int]
def 로그인(): pass
if __name__ == "__main__":
    cart = Cart("me")
