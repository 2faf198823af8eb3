"""Names and descriptions for a player who wants to begin at once."""

from rules.toolkit.fields import TextField


def ideas(text: str) -> tuple[str, ...]:
    """A list written with semicolons, which reads better in a game's file than quoted strings."""
    return tuple(" ".join(idea.split()) for idea in text.split(";"))


NAMES = ideas(
    """Abra; Anselm; Bettany; Brack; Calloway; Cinder; Dagny; Dunstan; Edda; Emeric; Fenn; Fitch;
    Gudrun; Hob; Ilse; Isaude; Jory; Juniper; Kesh; Lorimer; Maud; Merrick; Nettle; Noll; Odile;
    Orrin; Perrin; Pim; Quill; Rook; Runa; Sabeth; Sorrel; Tamsin; Teague; Ulla; Varo; Wystan;
    Yeva; Zadok"""
)
BYNAMES = ideas(
    """Ashgrove; Blackthumb; of the Fens; Coldwater; the Younger; Farthing; Gallowglass; Halfpenny;
    the Unlucky; Larkspur; Mossback; Nine-Toes; of Nowhere; Pellow; Rushlight; Saltmarsh;
    the Tall; Underbridge; Wick; Yarrow"""
)
DESCRIPTION = TextField(
    "description",
    "Description",
    ideas(
        """A ferry hand who has heard every passenger’s secret and sold only one.;
        Sole survivor of an expedition that nobody else remembers setting out.;
        A bell-founder’s runaway apprentice, a little deaf and afraid of nothing.;
        Once taster to a duke. Still cannot enjoy a meal.;
        A shepherd on the trail of whatever took the flock.;
        Owes money in four towns and is running out of road.;
        A mapmaker who invented an island, and has just had a letter from it.;
        Dug graves for ten years, and noticed which ones did not stay filled.;
        The youngest of nine, left nothing but a key.;
        A toll collector whose bridge was stolen in the night.;
        Deserted from a war that ended the next morning.;
        A pilgrim who has forgotten the shrine but keeps the vow."""
    ),
    lines=True,
)
