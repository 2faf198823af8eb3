"""Commands that every game has. Any `@command` in a module here is found by the gate."""
