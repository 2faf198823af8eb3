"""The template tag that renders a card."""

from django import template
from django.utils.safestring import SafeString

from campaigns.live.fragments import Fragment, Scope, django_template
from sheets.cards import CardView

register = template.Library()


@register.simple_tag
def card(view: CardView, scope: Scope) -> SafeString:
    return Fragment(django_template("cards/face.html"), view, scope.within(view.id)).embed()


@register.simple_tag
def card_row(view: CardView, scope: Scope) -> SafeString:
    return Fragment(django_template("cards/row.html"), view, scope.within(view.id)).embed()
