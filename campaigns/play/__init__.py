"""The screens of play: home, the table, a sheet, the log, people and the dice box.

Start at `panels.py`. What a player sees of a foe is explained in `selectors/characters.py`.
"""
