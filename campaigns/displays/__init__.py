"""Read-only ways to show a campaign: the TV, printouts, and charts of odds and luck.

Start at `views.py`. Each display has a module in `selectors/` that decides what it may show.
"""
