"""The one command language.

A command is declared once. Parsing, completion and help derive from that.
"""
