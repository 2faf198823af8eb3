"""A laptop's addresses change while it runs, so these stand in for settings that Django fixes."""

from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port, validate_host
from django.utils.deprecation import MiddlewareMixin

from campaigns.hosting import phones
from campaigns.web import network
from campaigns.web.http import LOOPBACK

# SECURE_PROXY_SSL_HEADER names it. No header of a request can set it.
_SCHEME = "kiwf.scheme"


class TunnelMiddleware(MiddlewareMixin):
    """Gives a request for the public address its visitor's scheme, host and address."""

    def process_request(self, request: HttpRequest) -> None:
        public, meta = urlsplit(network.public_url()), request.META
        asked = (meta.get(name, "").lower() for name in ("HTTP_HOST", "HTTP_X_FORWARDED_HOST"))
        if not public.netloc or public.netloc not in asked:
            return
        meta["HTTP_HOST"], meta[_SCHEME] = public.netloc, public.scheme
        # The tunnel adds the last address. Any before it are the visitor's own words.
        visitor = meta.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2].strip()
        if visitor and meta.get("REMOTE_ADDR") in LOOPBACK:
            meta["REMOTE_ADDR"] = visitor

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if request.META.get(_SCHEME) == "https":
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response


class HostMiddleware(MiddlewareMixin):
    """ALLOWED_HOSTS, with the address for phones and the public address as they are now."""

    def process_request(self, request: HttpRequest) -> None:
        host = split_domain_port(request.get_host())[0]
        adapter = network.adapter_for_phones()
        if adapter and host == adapter.ip:
            phones.note_visitor(adapter, request.META.get("REMOTE_ADDR", ""))
        elif _SCHEME not in request.META and not validate_host(host, settings.KIWF_HOSTS):
            raise DisallowedHost(f"This server does not answer to {host}.")
