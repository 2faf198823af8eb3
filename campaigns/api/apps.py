from django.apps import AppConfig


class ApiConfig(AppConfig):
    name = "campaigns.api"

    def ready(self) -> None:
        from campaigns.web.request_limits import BODY_LIMITS, MEGABYTE, WITH_A_FILE, BodyLimit

        too_large = f"The body can be at most {WITH_A_FILE // MEGABYTE} MB."
        BODY_LIMITS.register(BodyLimit(WITH_A_FILE, too_large, ("api:give_command",)))
