"""The journal: Markdown pages and private notes, links, quests, game sessions, recaps and search.

Start at `commands/pages.py` for writing, and `selectors/text.py` for what a viewer may read.
"""
