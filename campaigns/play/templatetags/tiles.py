"""A creature's tile, as a fragment of a page."""

from django import template
from django.utils.safestring import SafeString

from campaigns.live.fragments import Part, Scope
from campaigns.live.widgets import jinja_template
from campaigns.play.selectors.characters import TileView

register = template.Library()


@register.simple_tag
def tile(view: TileView, scope: Scope) -> SafeString:
    return tile_part(view, scope).placed()


def tile_part(view: TileView, scope: Scope) -> Part:
    return Part(jinja_template("play/tile"), view, scope.within(view.id)._replace(live=view.mine))
