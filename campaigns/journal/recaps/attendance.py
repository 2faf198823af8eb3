from campaigns.models import GameSession

# What is logged of a person on their way to the table, before they have seen it.
JOIN_COMMANDS = ("join", "take_over", "grant_seats", "refuse_seats")


def attendee_ids(session: GameSession, *, ignoring: tuple[str, ...] = ()) -> list[str]:
    """Until it ends, whoever has done anything in a session is there. Afterwards it is a list."""
    if session.ended_at:
        return list(session.attendance)
    entries = session.entries.exclude(command__in=("start_session", *ignoring))
    members = entries.values_list("member", flat=True)
    return sorted({*session.attendance, *members.order_by().distinct()})
