import pytest

from tableside.core.play import actions, rolling


def test_a_control_leads_back_to_its_action_and_arguments():
    assert actions.find(rolling.undo("id")) == (rolling.undo, ["id"])


def test_a_control_must_name_an_action():
    with pytest.raises(TypeError, match="not an action"):
        actions.find("core.play.dispatch.perform")


def test_an_argument_by_name_is_refused_since_a_control_would_lose_it():
    with pytest.raises(TypeError, match="by position"):
        rolling.undo(key="id")
