"""Red Seven in words and on a match's page. Unlike the rules, this needs Django."""
