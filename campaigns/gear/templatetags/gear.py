"""A row of gear, as a fragment of a page."""

from django import template
from django.utils.safestring import SafeString

from campaigns.gear.selectors import GearView
from campaigns.live.fragments import Fragment, Scope
from campaigns.live.widgets import jinja_template

register = template.Library()


@register.simple_tag
def gear_row(view: GearView, scope: Scope) -> SafeString:
    return Fragment(jinja_template("gear/row"), view, scope.within(view.id)).embed()
