import pytest

from rules.refusal import Refusal
from tests.cast import make_cast


def test_a_design_changes_only_through_the_builder_and_its_checks(db):
    cast = make_cast("fkr")

    assert cast.referee.get("/options").url.endswith("/builder")
    with pytest.raises(Refusal, match="in its builder"):
        cast.referee.do("set_options", options={"name": "Mine"})
