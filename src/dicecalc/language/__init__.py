"""The language of `check`. It has its own parser, and nothing in it is run as code.

It knows arithmetic, and no game: whoever uses it hands it a `Vocabulary`.
"""
