"""What one person reads of a campaign through the API, which no release may take anything from."""

import json
import re

from django.test import Client

from campaigns.archives.id_mapping import ID

# By route, the fields that hold content. Buttons and labels are free to change.
_CONTENT = {
    "": "name game members sessions clock options",
    "/characters": "name status foe gear sheet",
    "/cards": "kind name text secret place gold weight charges true_name",
    "/journal": "name kind text secret",
    "/adventures": "name places",
    "/maps": "name",
    "/trackers": "name kind left due",
    "/log": "command by made_at audience text real_dice undone",
}


class Reader:
    def __init__(self, token, campaign=None):
        self.client = Client(headers={"Authorization": f"Bearer {token}"})
        self.campaign = campaign

    def imports(self, file):
        sent = self.client.post("/api/v1/campaigns/import", file.read_bytes(), "application/zip")
        assert sent.status_code < 300, sent.text
        self.campaign = sent.json()["id"]
        return self

    def reading(self):
        """Without ids, since an import gives new ones."""
        found = {
            route or "/": [{k: v for k, v in row.items() if k in names.split()} for row in rows]
            for route, names in _CONTENT.items()
            if (rows := self._rows(route))
        }
        for session in found["/"][0]["sessions"]:
            session["recap"] = self._rows(f"/sessions/{session['number']}")[0]["markdown"]
        return json.loads(re.sub(rf"\b{ID.pattern}\b", "ID", json.dumps(found)))

    def _rows(self, route):
        rows, url = [], f"/api/v1/campaigns/{self.campaign}{route}"
        while url:
            response = self.client.get(url)
            assert response.status_code == 200, response.text
            page = response.json()
            rows += page if isinstance(page, list) else [page]
            more = re.search(r'<([^>]+)>; rel="next"', response.get("Link", ""))
            url = more and more[1]
        return rows


def cut_to(found, kept):
    """`found` without the fields that have been added since `kept` was written."""
    if isinstance(found, dict) and isinstance(kept, dict):
        return {key: cut_to(found[key], kept[key]) for key in kept if key in found}
    if isinstance(found, list) and isinstance(kept, list) and len(found) == len(kept):
        return [cut_to(*pair) for pair in zip(found, kept, strict=True)]
    return found
