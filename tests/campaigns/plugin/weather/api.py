from ninja import Router

from campaigns.api.requests import viewer_of
from tests.campaigns.plugin.weather.selectors import storms

router = Router(tags=["Weather"])


@router.get("/campaigns/{campaign}/weather", response=list[str])
def list_storms(request, campaign: str):
    return [name for _, name in storms(viewer_of(request, campaign))]
