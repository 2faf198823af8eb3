from campaigns.models import GameSession


def present_at(session: GameSession) -> list[str]:
    """Until it ends, whoever has done anything in a session is there. Afterwards it is a list."""
    if session.ended_at:
        return list(session.attendance)
    acted = session.entries.exclude(command="start_session").values_list("member", flat=True)
    return sorted({*session.attendance, *acted.order_by().distinct()})
