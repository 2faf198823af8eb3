"""Export and import of campaigns, backups of the server, and deletion.

`schema.py` says what an archive holds, `export.py` writes one and `commands/archive_import.py`
imports it.
"""
