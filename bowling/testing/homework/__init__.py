"""A kata that nobody has solved: `variants` draws its rules, and `handout` writes its files."""
