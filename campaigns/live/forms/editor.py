"""What the two editors share: sending a form's order once, and drawing the form again."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.engine.execution import perform
from campaigns.engine.selectors.log import answer_for
from campaigns.engine.viewer import Sight
from campaigns.live.forms.descriptions import reader
from campaigns.live.forms.draft import Draft
from campaigns.live.forms.layout import Asking
from campaigns.live.forms.schema import Data, Shape
from campaigns.live.panels import LivePage
from campaigns.live.views.pages import live_page
from campaigns.web.http import from_htmx, go_to, status_of
from rules.refusal import Refusal, version_of
from sheets.ids import new_id


@dataclass
class Editing:
    """One request's worth of a form. Its fields are named from `prefix`."""

    request: HttpRequest
    sight: Sight
    shape: Shape
    prefix: str
    draft: Draft
    began: Data
    refusal: Refusal | None = None
    focus: str = ""

    def send(self, order: Mapping[str, object]) -> Data:
        """Sent again unchanged it counts once, and sent again changed it is a new order."""
        page = self.request.POST.get("key") or new_id()
        key = version_of(json.dumps(page)) + version_of(json.dumps(order, sort_keys=True))
        receipt = perform(self.sight.member, {**order, "key": key})
        return answer_for(receipt.entry, receipt.member) if receipt.entry else {}

    def leave_for(self, url: str) -> HttpResponse:
        return go_to(self.request, url)

    def draw(
        self, name: str, context: Mapping[str, object], page: LivePage | None = None
    ) -> HttpResponse:
        """The page `library/NAME.html`, or for its script just `library/NAME_form.html`."""
        asking = Asking(reader(self.sight), self.refusal, self.focus)
        whole = {
            "sections": asking.sections(self.shape, self.draft, self.began, self.prefix),
            "carried": asking.carried,
            "action": self.request.get_full_path(),
            # htmx would act on `autofocus` at every redraw, in the middle of someone's typing.
            "focus_mark": "data-focus" if from_htmx(self.request) else "autofocus",
            "suggestions": asking.suggestions,
            "unplaced": asking.unplaced,
            "key": self.request.POST.get("key") or new_id(),
            **context,
        }
        status = status_of(self.refusal) if self.refusal else 200
        if from_htmx(self.request):
            return render(self.request, f"library/{name}_form.html", whole, status=status)
        template = f"library/{name}.html"
        return live_page(self.request, self.sight, template, whole, page=page, status=status)
