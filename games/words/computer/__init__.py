"""A computer player, which sees only what a person in its seat would."""
