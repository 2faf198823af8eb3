"""The next session's section of Story."""

from campaigns.engine.selectors import inputs
from campaigns.live.destinations import STORY
from campaigns.live.menu import has_table
from campaigns.live.panels import Panel, Section
from campaigns.schedule.models import DateAnswer, SessionDate
from campaigns.schedule.selectors import next_session

_READ = (inputs.rows(SessionDate, DateAnswer), inputs.hour)
_PANEL = Panel("schedule/panels/next_session.html", next_session, (), _READ)
NEXT_SESSION = Section(STORY, 8, lambda page: _PANEL, shown=has_table)
