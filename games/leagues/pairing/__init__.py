"""Who plays whom, and in which seat. Pure and deterministic: no Django, no clock."""

from games.leagues.pairing.brackets import bracket
from games.leagues.pairing.divisions import divisions_needed, largest_division, matches_each
from games.leagues.pairing.round_robins import round_robin
from games.leagues.pairing.seats import new_partners
from games.leagues.pairing.swiss_rounds import swiss
from games.leagues.pairing.tables import Pairing, Table, knockout

__all__ = [
    "Pairing",
    "Table",
    "bracket",
    "divisions_needed",
    "knockout",
    "largest_division",
    "matches_each",
    "new_partners",
    "round_robin",
    "swiss",
]
