"""Filling in the editor as a browser without JavaScript would."""

from html.parser import HTMLParser


class Form(HTMLParser):
    """`fields` holds what pressing a button would post, as lists by name."""

    def __init__(self, person, response):
        super().__init__()
        self.person, self.response, self.html = person, response, response.text
        self.fields, self.buttons, self.seen = {}, {}, set()
        self._inside = False
        self._list = self._area = self._button = None
        self.feed(self.html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self._inside = given.get("id") == "editor"
            self.action = given["action"] if self._inside else getattr(self, "action", "")
        if not self._inside:
            return
        name, kind = given.get("name"), given.get("type")
        if tag in ("input", "select", "textarea") and kind != "hidden":
            self.seen.add(name)
        if tag == "input" and (kind not in ("checkbox", "radio") or "checked" in given):
            self.fields.setdefault(name, []).append(given["value"])
        elif tag == "select":
            self._list = name
        elif (
            tag == "option"
            and self._list
            and (self._list not in self.fields or "selected" in given)
        ):
            self.fields[self._list] = [given["value"]]
        elif tag == "textarea":
            self._area, self.fields[name] = name, [""]
        elif tag == "button" and name == "press":
            self._button = given["value"]
            self.buttons[given.get("aria-label")] = self._button

    def handle_data(self, text):
        if self._area:
            self.fields[self._area] = [text.removeprefix("\n").replace("\n", "\r\n")]
        elif self._button:
            self.buttons[text] = self._button

    def handle_endtag(self, tag):
        self._area = self._button = None
        if tag == "select":
            self._list = None
        elif tag == "form":
            self._inside = False

    def name(self, ending):
        """The last field in view whose name ends so."""
        return [n for n in self.fields if n in self.seen and n.endswith(f".{ending}")][-1]

    def fill(self, prefix="thing.", /, **values):
        for name, value in values.items():
            self.fields[prefix + name] = value if isinstance(value, list) else [value]
        return self

    def press(self, label):
        """The form that comes back, or the response if it leads on to another page."""
        posted = {**self.fields, "press": self.buttons[label]}
        response = self.person.client.post(self.action, posted)
        return response if response.status_code == 302 else Form(self.person, response)


def form_at(person, path):
    response = person.get(path)
    assert response.status_code == 200, response.status_code
    return Form(person, response)


def shelf_of(person, key):
    return person.viewer.table.library[key]


def named(person, shelf, name):
    return next(thing for thing in shelf_of(person, shelf).values() if thing.name == name)
