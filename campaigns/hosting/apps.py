from django.apps import AppConfig


class HostingConfig(AppConfig):
    name = "campaigns.hosting"

    def ready(self) -> None:
        from campaigns.archives.validation import MAX_ARCHIVE_BYTES
        from campaigns.web.request_limits import BODY_LIMITS, MEGABYTE, BodyLimit

        most = f"{MAX_ARCHIVE_BYTES // MEGABYTE:,} MB"
        too_large = f"A backup can be at most {most} here. Give a larger one to kiwf restore."
        BODY_LIMITS.register(
            BodyLimit(MAX_ARCHIVE_BYTES + MEGABYTE, too_large, ("restore_backup",))
        )
