"""The moments of a write at which features can act, inside its transaction.

A listener that raises a Refusal rolls the whole command back.
"""

from collections.abc import Callable

from campaigns.engine.command import CommandContext
from campaigns.models import Campaign, Entry
from campaigns.registry import Registry

# The command has run. Whatever a listener writes through the ledger joins its entry.
BEFORE_ENTRY: Registry[Callable[[CommandContext], None]] = Registry()
# The entry is stored, and the ledger is closed.
AFTER_ENTRY: Registry[Callable[[CommandContext, Entry], None]] = Registry()
# The entry has been undone. The ledger holds what was put back.
AFTER_UNDO: Registry[Callable[[CommandContext, Entry], None]] = Registry()
# A campaign's row has been made, and it has no members yet.
CAMPAIGN_OPENED: Registry[Callable[[Campaign], None]] = Registry()
