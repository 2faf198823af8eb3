"""Forms generated from a dataclass's annotations: for cards, the library and the builder."""
