"""The next session as a calendar file."""

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from icalendar import Calendar, Event

from campaigns.accounts.access import campaign_view
from campaigns.engine.viewer import Viewer
from campaigns.schedule.selectors import settled_date
from campaigns.web.http import origin


@campaign_view("GET")
def calendar_file(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Its times are in UTC, which every calendar shows in its owner's zone."""
    date, event, calendar = settled_date(viewer), Event(), Calendar()
    event.add("uid", f"{date.id}@kiwf-table")
    event.add("dtstamp", timezone.now())
    # A calendar takes the higher of two for the newer, and minutes since 1970 only ever rise.
    event.add("sequence", int(timezone.now().timestamp()) // 60)
    event.add("dtstart", date.starts_at)
    event.add("dtend", date.ends_at)
    event.add("summary", viewer.campaign_name)
    event.add("url", origin(request) + viewer.url("story"))
    if date.place:
        event.add("location", date.place)
    calendar.add("prodid", "-//KIWF Table//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    headers = {"Content-Disposition": content_disposition_header(True, "next-session.ics")}
    return HttpResponse(calendar.to_ical(), "text/calendar; charset=utf-8", headers=headers)
