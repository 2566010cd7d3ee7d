"""Points, standings and ratings, worked out from results."""
