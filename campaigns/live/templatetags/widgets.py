"""Django template tags for widgets, controls and dice, and a few filters."""

from collections.abc import Hashable
from functools import lru_cache

import segno
from django import template
from django.utils.safestring import SafeString

from campaigns.live import widgets
from campaigns.live.fragments import Fragment, Scope, django_template
from campaigns.web.http import is_loopback
from rules.words import fraction, percent

register = template.Library()
register.filter("is_loopback", is_loopback)
register.filter("percent", percent)
register.filter("fraction", fraction)
register.filter("tap_query", widgets.tap_query)
for block_tag in widgets.BLOCK_TAGS:
    register.simple_block_tag(block_tag)
for tag in (*widgets.TAGS, widgets.entry):
    register.simple_tag(tag)


@register.simple_tag
def fragment(name: str, view: Hashable, scope: Scope) -> SafeString:
    """A part of a panel that is pushed alone. The template's root must have the scope's id."""
    is_jinja = name.endswith(".jinja")
    template = (
        widgets.jinja_template(name.removesuffix(".jinja")) if is_jinja else django_template(name)
    )
    return Fragment(template, view, scope).embed()


@register.filter
def within(scope: Scope, name: object) -> Scope:
    return scope.within(name)


@register.filter
def live_if(scope: Scope, live: bool) -> Scope:
    return scope._replace(live=live)


@register.filter
def explaining(scope: Scope, terms: str) -> Scope:
    return scope._replace(terms=terms)


@register.filter
def is_html(text: str) -> bool:
    return isinstance(text, SafeString)


@register.filter
def percentage(share: float) -> str:
    return f"{share * 100:.1f}".removesuffix(".0")


@register.filter
def times(count: int) -> range:
    return range(count)


@register.filter
@lru_cache(maxsize=64)
def qr_code(link: str) -> SafeString:
    code = segno.make_qr(link, error="m")
    svg = code.svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None)
    return SafeString(svg.replace("<svg ", '<svg role="img" aria-label="QR code of the link" ', 1))
