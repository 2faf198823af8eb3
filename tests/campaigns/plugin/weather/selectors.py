from campaigns.engine.registries import LinkTarget, SearchDocument
from tests.campaigns.plugin.weather.models import Storm


def storms(viewer):
    """The id and name of each that the viewer knows of."""
    rows = Storm.objects.filter(campaign=viewer.campaign_id, removed=False).order_by("name")
    return tuple((rows if viewer.referee else rows.filter(hidden=False)).values_list("id", "name"))


def storm_targets(viewer):
    url = viewer.url("weather")
    return [LinkTarget(key, "storm", "storm", name, url) for key, name in storms(viewer)]


def searchable_storms(viewer):
    url = viewer.url("weather")
    return [SearchDocument(key, "storm", name, url, ("",)) for key, name in storms(viewer)]
