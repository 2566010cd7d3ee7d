"""Everything that changes a league."""
