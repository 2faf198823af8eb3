"""Cards: items, rituals and handouts, from the referee's deck to a character's hands.

Start at `commands/transfer.py` for how a card is handed over, and at `selectors/cards.py` for who
may see it.
"""
