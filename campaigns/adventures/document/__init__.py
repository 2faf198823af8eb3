"""Reading an adventure's Markdown: its outline, and what acts in each part of it."""
