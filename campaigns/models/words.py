"""The columns that the log is searched by."""

from typing import TYPE_CHECKING, Any

from django.db import models

from campaigns.models.search_terms import as_words

if TYPE_CHECKING:
    _Text = models.TextField[str, str]
else:
    _Text = models.TextField


class OpenWords(_Text):
    """An entry's open lines, folded. It fills itself, so an imported entry is found as well."""

    secret = False

    def pre_save(self, model_instance: Any, add: bool) -> str:
        lines = (line for line in model_instance.beats if line.get("secret", False) == self.secret)
        words = as_words(" ".join(f"{line['text']} {line.get('verdict', '')}" for line in lines))
        setattr(model_instance, self.attname, words)
        return words


class SecretWords(OpenWords):
    secret = True
