from campaigns.engine.state import State, read_campaign
from tests.campaigns.library.forms import form_at
from tests.cast import make_cast


def monsters(cast):
    return State(read_campaign(cast.campaign.id)).library()["monsters"]


def test_campaigns_hold_one_copy_of_a_starter_until_one_of_them_changes_it(db):
    ours, theirs = make_cast(), make_cast()
    key, *others = before = monsters(theirs)
    assert monsters(ours)[key] is before[key]

    form_at(ours.referee, f"/library/monsters/{key}/edit").fill(name="Ours alone").press("Save")

    assert monsters(ours)[key].name == "Ours alone"
    assert monsters(theirs)[key].name != "Ours alone"
    assert others
    assert all(monsters(ours)[other] is before[other] for other in others)
