"""The trackers' panel for Run, a player's Table and the TV, and the calendar's part of Settings."""

from campaigns.engine.selectors import inputs
from campaigns.library.selectors.random_tables import table_sources
from campaigns.live.destinations import REFEREES_SETTINGS
from campaigns.live.menu import has_table
from campaigns.live.panels import Panel, Section
from campaigns.trackers.models import Tracker
from campaigns.trackers.selectors import calendar_settings, trackers

READ = (inputs.rows(Tracker), inputs.clock)
TRACKERS = Panel("trackers/panels/trackers.html", trackers, (), (*READ, table_sources), "role")
_CALENDAR = Panel("trackers/panels/calendar.html", calendar_settings, (), (inputs.clock,), "role")
CALENDAR = Section(
    REFEREES_SETTINGS, 30, lambda page: _CALENDAR, "Calendar", "calendar", shown=has_table
)
