"""The parts from which every game's screens are made."""
