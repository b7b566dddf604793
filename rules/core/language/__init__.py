"""The one command language. A command is declared once; parsing, completion and help derive from that."""
