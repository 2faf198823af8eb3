"""Kill It With Fire!, a d6 fantasy game in which your hit dice stay on the table."""

from rules.codec import Codec
from rules.game import Game
from rules.games.kiwf.card_rules import CARD_RULES
from rules.games.kiwf.engine.conditions import wearing_off
from rules.games.kiwf.forecast import FORECASTER
from rules.games.kiwf.glossary import TERMS
from rules.games.kiwf.library import MONSTERS, SHELVES
from rules.games.kiwf.options import Options
from rules.games.kiwf.rulebook import CHAPTERS, CREDIT
from rules.games.kiwf.state import Scene, Sheet
from rules.games.kiwf.transfer import dismiss, for_transfer
from rules.games.kiwf.views.board import board
from rules.games.kiwf.views.creation import creation
from rules.games.kiwf.views.referee_forms import bring_into_play, call_for
from rules.games.kiwf.views.sheet import facts, layout, outwardly, tile, values
from rules.moves import modules_of, moves_in

GAME = Game(
    key="kiwf",
    name="Kill It With Fire!",
    pitch="Quick, deadly fantasy with six-sided dice, where your hit dice stay on the table.",
    credit=CREDIT,
    chapters=CHAPTERS,
    terms=lambda options: TERMS,
    sheet=Codec(Sheet),
    scene=Codec(Scene),
    options=Codec(Options),
    moves=moves_in(*modules_of(f"{__name__}.moves")),
    creation=creation,
    layout=layout,
    tile=tile,
    facts=facts,
    values=values,
    board=board,
    calling=lambda sheet: sheet.character_class.name if sheet.character_class else "",
    outwardly=outwardly,
    dismiss=dismiss,
    for_transfer=for_transfer,
    milestones={
        "take_kit": "kit",
        "start_fight": "fight begins",
        "end_fight": "fight ends",
        "finish_quest": "quest ends",
        "choose_ability": "advance",
        "last_words": "last words",
    },
    forecaster=FORECASTER,
    cards=CARD_RULES,
    shelves=SHELVES,
    bestiary=(MONSTERS, "monster"),
    bring_into_play=bring_into_play,
    call_for=call_for,
    wearing_off=wearing_off,
)
