"""What each pane says, as lines of Rich text. The screen and `fracas show` share them.

Text is never read as markup here, so a name can hold anything. Colour only repeats what the words
say.
"""
