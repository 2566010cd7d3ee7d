"""The rules of Red7: immutable values and pure functions. The names listed here are public."""

from games.core.errors import BadRecord, GameError, IllegalDeal, Unreadable
from games.red7.cards import Card, Colour
from games.red7.deal import Deal
from games.red7.errors import IllegalStep, Reason
from games.red7.match import Match, Standing
from games.red7.record import Record, Round
from games.red7.rules import Actions, Ending, Rules, Scoring
from games.red7.steps import Step, Verb
from games.red7.turns import Draft, Outlook
from games.red7.view import View, view

__all__ = [
    "Actions",
    "BadRecord",
    "Card",
    "Colour",
    "Deal",
    "Draft",
    "Ending",
    "GameError",
    "IllegalDeal",
    "IllegalStep",
    "Match",
    "Outlook",
    "Reason",
    "Record",
    "Round",
    "Rules",
    "Scoring",
    "Standing",
    "Step",
    "Unreadable",
    "Verb",
    "View",
    "view",
]
