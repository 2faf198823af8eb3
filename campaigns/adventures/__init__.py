"""Adventures and their maps: writing one as a document, running it, and handing it on.

`document/` reads the Markdown, `maps/` makes the pictures, and `files/` reads what is imported.
None of them knows a campaign.
"""
