"""The language of `dicecalc check`. It has its own parser, and nothing in it is run as code."""
