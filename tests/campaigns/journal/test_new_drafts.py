import pytest


@pytest.fixture
def session(cast):
    session = cast.referee.do("start_session")["session"]
    cast.player.create("Wren")
    cast.referee.do("end_session")
    cast.referee.do("write_recap", session=session, text="We crossed the river.", published=True)
    cast.referee.do("redraft_recap", session=session)
    cast.referee.do("write_recap", session=session, text="We burned the bridge.")
    return session


def test_a_published_recap_stays_until_its_new_draft_is_published(cast, session):
    page = cast.player.page("/sessions/1")
    assert "We crossed the river." in page
    assert "burned" not in page

    cast.referee.do("write_recap", session=session, published=True)

    assert "We burned the bridge." in cast.player.page("/sessions/1")


def test_discarding_the_draft_keeps_the_recap(cast, session):
    cast.referee.do("discard_draft", session=session)

    assert "burned" not in cast.referee.page("/sessions/1")
    assert "We crossed the river." in cast.player.page("/sessions/1")
