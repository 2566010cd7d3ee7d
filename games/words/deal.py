"""All that is random in a round, settled before it starts."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from games.core.errors import IllegalDeal, Unreadable
from games.core.game import MAX_PLAYERS, MIN_PLAYERS
from games.core.reading import Json, expect, texts
from games.words.tiles import Suit, Tiles, in_order, names, parse_tiles

FROM_EACH_BAG = 9
DUMMY_SIZE = 9
REDEALS = 2


def rack_size(players: int) -> int:
    return 18 if players == 2 else 9


@dataclass(frozen=True, slots=True)
class Shuffle:
    """The 36 tiles shared out. A rack loses its tiles from the front, so its order is secret."""

    racks: tuple[Tiles, ...]
    dummy: Tiles

    @property
    def tiles(self) -> Tiles:
        return in_order(sum(self.racks, self.dummy))


@dataclass(frozen=True, slots=True)
class Deal:
    shuffles: tuple[Shuffle, ...]  # the first, then one for each auction in which nobody bids
    dummy_places: tuple[int, ...]  # where the dummy's tiles go in the declarer's rack, ascending

    @property
    def players(self) -> int:
        return len(self.shuffles[0].racks)

    @property
    def tiles(self) -> Tiles:
        return self.shuffles[0].tiles

    def merged(self, rack: Tiles, dummy: Tiles) -> Tiles:
        """Mixes the dummy in, so that nobody can tell from which half a tile is lost."""
        tiles = list(rack)
        for place, tile in zip(self.dummy_places, dummy, strict=True):
            tiles.insert(place, tile)
        return tuple(tiles)

    def check(self, bags: Tiles, players: int) -> None:
        if self.players != players:
            raise IllegalDeal(f"there must be a rack for each of the {players} seats")
        for suit in Suit:
            if sum(tile.suit is suit for tile in self.tiles) != FROM_EACH_BAG:
                raise IllegalDeal(f"a deal has {FROM_EACH_BAG} {suit.name.lower()}")
        if extra := Counter(self.tiles) - Counter(bags):
            raise IllegalDeal(f"not left in the bags: {names(extra.elements())}")


def shuffled(bags: Tiles, players: int, random: Random) -> Deal:
    tiles = [
        tile
        for suit in Suit
        for tile in random.sample([tile for tile in bags if tile.suit is suit], FROM_EACH_BAG)
    ]
    size, shuffles = rack_size(players), []
    for _ in range(1 + REDEALS):
        random.shuffle(tiles)
        racks = tuple(tuple(tiles[seat * size : (seat + 1) * size]) for seat in range(players))
        shuffles.append(Shuffle(racks, tuple(tiles[players * size :])))
    places = random.sample(range(size + DUMMY_SIZE), len(shuffles[0].dummy))
    return Deal(tuple(shuffles), tuple(sorted(places)))


def read_deal(data: object) -> Deal:
    """Without `redeals` the racks stay as they are, and without `dummy_places` it goes last."""
    fields = expect(data, dict, "an object")
    first = _read_shuffle(fields)
    redeals = expect(fields.get("redeals", [fields] * REDEALS), list, "a list of redeals")
    if len(redeals) != REDEALS:
        raise IllegalDeal(f"there must be {REDEALS} redeals")
    later = [_read_shuffle(expect(each, dict, "an object for a redeal")) for each in redeals]
    if any(each.tiles != first.tiles or len(each.racks) != len(first.racks) for each in later):
        raise IllegalDeal("a redeal shares the same tiles among the same seats")
    size = len(first.racks[0])
    every = range(size + len(first.dummy))
    wanted = "a list of numbers for dummy_places"
    given = expect(fields.get("dummy_places", list(every[size:])), list, wanted)
    places = {expect(place, int, wanted) for place in given}
    if not len(given) == len(places) == len(first.dummy) or not places <= set(every):
        raise IllegalDeal("dummy_places gives each of the dummy's tiles its own place, 0 to 17")
    return Deal((first, *later), tuple(sorted(places)))


def write_deal(deal: Deal) -> Json:
    first, *redeals = (
        {"racks": [names(rack) for rack in shuffle.racks]}
        | ({"dummy": names(shuffle.dummy)} if shuffle.dummy else {})
        for shuffle in deal.shuffles
    )
    places = {"dummy_places": list(deal.dummy_places)} if deal.dummy_places else {}
    return {**first, "redeals": redeals, **places}


def piles(deal: Deal) -> list[str]:
    spelt = [names(pile) for each in deal.shuffles for pile in (*each.racks, each.dummy) if pile]
    return [*spelt, " ".join(map(str, deal.dummy_places))] if deal.dummy_places else spelt


def _read_shuffle(fields: Json) -> Shuffle:
    if "racks" not in fields:
        raise Unreadable("racks is missing")
    racks = tuple(map(parse_tiles, texts(fields["racks"])))
    dummy = parse_tiles(expect(fields.get("dummy", ""), str, "text for the dummy"))
    players = len(racks)
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise IllegalDeal(f"a match has {MIN_PLAYERS} to {MAX_PLAYERS} players")
    if any(len(rack) != rack_size(players) for rack in racks):
        raise IllegalDeal(f"with {players} players a rack has {rack_size(players)} tiles")
    if len(dummy) != (DUMMY_SIZE if players == 3 else 0):
        raise IllegalDeal(f"there is a dummy of {DUMMY_SIZE} tiles with 3 players, and only then")
    return Shuffle(racks, dummy)
