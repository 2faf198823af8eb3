"""A creature's tile, as a fragment of a page."""

from django import template
from django.utils.safestring import SafeString

from campaigns.live.fragments import Fragment, Scope
from campaigns.live.widgets import jinja_template
from campaigns.play.selectors.characters import TileView

register = template.Library()


@register.simple_tag
def tile(view: TileView, scope: Scope) -> SafeString:
    own_scope = scope.within(view.id)._replace(live=view.mine)
    return Fragment(jinja_template("play/tile"), view, own_scope).embed()
