import factory

from campaigns.models import Account
from campaigns.models.accounts import as_handle

PASSWORD = "a long quiet road"


class AccountFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Account

    name = factory.Sequence(lambda number: f"Person {number}")
    handle = factory.LazyAttribute(lambda account: as_handle(account.name))
    password = factory.django.Password(PASSWORD)
