def history(person, card):
    return person.page(f"/cards/{card}").partition("Who has held it")[2].partition("</ol>")[0]


def test_a_player_opens_a_card_and_reads_who_held_it_but_for_foes(table):
    card = table.write()
    for holder in (table.foe(3), table.friend, table.hero):
        table.referee.do("give_card", card=card, character=holder)

    assert f'href="{table.sam.root}/cards/{card}"' in table.sam.page("/cards")
    told = history(table.sam, card)
    assert told.index("Wren") < told.index("Brannoc")
    assert "Ogre" not in told
    assert "Ogre" in history(table.referee, card)


def test_a_clue_does_not_tell_who_has_the_ritual(table):
    ritual = table.deal(kind="ritual", stages=[{"text": "A hint"}, {"text": "The key"}])
    table.referee.do("open_stage", card=ritual, character=table.friend)

    assert "Brannoc" in history(table.sam, ritual)
    assert history(table.noor, ritual) == ""


def test_printing_is_offered_to_those_who_may_print_the_card(table):
    card = table.deal()
    table.sam.do("show_card", card=card)
    path = f"/print/cards?card={card}"

    assert path in table.sam.page(f"/cards/{card}")
    assert "Sword" in table.sam.page(path)
    assert path not in table.noor.page(f"/cards/{card}")
