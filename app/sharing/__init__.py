"""The web server that puts the players' view on their phones and the TV.

It runs in a process of its own and only reads saves, so nothing that befalls it touches a fight.
"""
