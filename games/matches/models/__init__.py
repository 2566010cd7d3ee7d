from games.matches.models.challenges import Challenge, Stop
from games.matches.models.matches import (
    UNDER_WAY,
    Heartbeat,
    Match,
    Outage,
    Proposal,
    Request,
    Seat,
    Status,
    new_key,
    new_salt,
    read_outages,
)
from games.matches.models.rounds import Round, Step

__all__ = [
    "UNDER_WAY",
    "Challenge",
    "Heartbeat",
    "Match",
    "Outage",
    "Proposal",
    "Request",
    "Round",
    "Seat",
    "Status",
    "Step",
    "Stop",
    "new_key",
    "new_salt",
    "read_outages",
]
