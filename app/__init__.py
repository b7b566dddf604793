"""The program: the command line, the screen and the exports. Only `scripting` is public."""
