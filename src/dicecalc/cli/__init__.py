"""Thin commands: read the options, ask the library, hand a document to a renderer."""
