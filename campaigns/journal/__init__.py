"""The journal: pages in Markdown, the links between them, and each person's private notes."""
