"""Who plays whom, and in which seat. Pure and deterministic: no Django, no clock."""

from games.leagues.pairing.round_robins import round_robin
from games.leagues.pairing.seats import new_partners
from games.leagues.pairing.swiss_rounds import swiss
from games.leagues.pairing.tables import Pairing, Table, knockout

__all__ = ["Pairing", "Table", "knockout", "new_partners", "round_robin", "swiss"]
