"""The program: the command line, the screen and the exports. Nothing here is a public name."""
