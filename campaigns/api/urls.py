from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from campaigns.api.errors import NO_SUCH_ROUTE, error_response
from campaigns.api.v1 import api
from rules.refusal import NotFound


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    """django-ninja's own view of the root would ask a script for a CSRF token."""
    return error_response(NotFound(NO_SUCH_ROUTE))


urlpatterns = [path("api/v1/", no_such_route), path("api/v1/", api.urls)]
