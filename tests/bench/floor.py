"""The least that a saved change can cost: one locked update, committed."""

from django.db import transaction
from django.http import HttpResponse
from django.urls import include, path
from django.views.decorators.csrf import csrf_exempt

from campaigns.models import Campaign


@csrf_exempt
def floor(request, campaign):
    with transaction.atomic():
        row = Campaign.objects.select_for_update().get(id=campaign)
        row.clock += 1
        row.save(update_fields=["clock"])
    return HttpResponse(status=204)


urlpatterns = [path("floor/<campaign>", floor), path("", include("kiwf_site.urls"))]
