"""A deal's seal: published when it is dealt, and checked once the match's salt is known."""

from hashlib import sha256

from games.red7.cards import names
from games.red7.deal import Deal


def seal(deal: Deal, salt: str) -> str:
    piles = [*map(names, deal.hands), *map(names, deal.palettes), " ".join(map(str, deal.deck))]
    return sha256("|".join([salt, *piles]).encode(errors="replace")).hexdigest()[:32]
