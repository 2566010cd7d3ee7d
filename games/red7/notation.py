"""Rules and deals as a record writes them."""

from enum import StrEnum
from typing import TypeVar

from games.core.errors import Unreadable
from games.core.reading import Json, at, expect, texts
from games.red7.cards import Cards, Colour, names, parse_cards
from games.red7.deal import Deal
from games.red7.rules import Actions, Ending, Rules, Scoring

Choice = TypeVar("Choice", bound=StrEnum)


def read_rules(data: object) -> Rules:
    fields, default = expect(data, dict, "an object"), Rules()
    target = fields.get("target")
    with at("target"):
        if target is not None and expect(target, int, "a whole number") < 1:
            raise Unreadable("expected 1 or more")
    return Rules(
        _choice(fields, "scoring", Scoring, default.scoring),
        _choice(fields, "actions", Actions, default.actions),
        _choice(fields, "ending", Ending, default.ending),
        target,
    )


def write_rules(rules: Rules) -> Json:
    chosen = {"scoring": rules.scoring, "actions": rules.actions, "ending": rules.ending}
    target = {"target": rules.target} if rules.target else {}
    return {key: choice.value for key, choice in chosen.items()} | target


def read_deal(fields: Json) -> Deal:
    with at("hands"):
        hands = _piles(fields.get("hands"))
    with at("palettes"):
        palettes = _piles(fields.get("palettes"))
    with at("deck"):
        deck = parse_cards(expect(fields.get("deck", ""), str, "text"))
    with at("turn"):
        turn = None if fields.get("turn") is None else expect(fields["turn"], int, "a seat")
    return Deal(hands, palettes, deck, _choice(fields, "rule", Colour, Colour.RED), turn)


def write_deal(deal: Deal) -> Json:
    fields: Json = {
        "hands": [names(hand) for hand in deal.hands],
        "palettes": [names(palette) for palette in deal.palettes],
        "deck": " ".join(card.name for card in deal.deck),
    }
    if deal.rule is not Colour.RED:
        fields["rule"] = deal.rule.value
    if deal.turn is not None:
        fields["turn"] = deal.turn
    return fields


def _piles(data: object) -> tuple[Cards, ...]:
    piles = [parse_cards(text) for text in texts(data)]
    for pile in piles:
        if len(set(pile)) < len(pile):
            raise Unreadable(f"{max(set(pile), key=pile.count)} is dealt twice")
    return tuple(map(frozenset, piles))


def _choice(fields: Json, key: str, choices: type[Choice], default: Choice) -> Choice:
    try:
        return choices(fields.get(key, default))
    except ValueError:
        raise Unreadable(f"{key}: expected one of {', '.join(choices)}") from None
