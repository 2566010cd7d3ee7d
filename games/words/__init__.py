"""The rules of Red Seven (Nathan, 1980), a French crossword game with bidding."""

from games.words.box import Box, Rules, read_box
from games.words.contract import DEALS, TURNS, Contract
from games.words.dictionary import DICTIONARY, NoDictionary
from games.words.errors import IllegalStep, Reason
from games.words.game import WORDS
from games.words.history import Play, Turn
from games.words.match import Match
from games.words.placements import placements
from games.words.position import Placement, Score
from games.words.squares import Board, Direction, Square
from games.words.steps import BIDS, Bid, Resign, Step, Verb, Word, parse_step
from games.words.tiles import Suit, Tile, Tiles, normalise
from games.words.view import Phase, View

__all__ = [
    "BIDS",
    "DEALS",
    "DICTIONARY",
    "TURNS",
    "WORDS",
    "Bid",
    "Board",
    "Box",
    "Contract",
    "Direction",
    "IllegalStep",
    "Match",
    "NoDictionary",
    "Phase",
    "Placement",
    "Play",
    "Reason",
    "Resign",
    "Rules",
    "Score",
    "Square",
    "Step",
    "Suit",
    "Tile",
    "Tiles",
    "Turn",
    "Verb",
    "View",
    "Word",
    "normalise",
    "parse_step",
    "placements",
    "read_box",
]
