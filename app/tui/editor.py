"""Finding the GM's own text editor."""

import os
import shlex
import shutil


def editor_command() -> list[str]:
    """Return the program and arguments that $VISUAL or $EDITOR names.

    Raises ValueError at an unclosed quote.
    """
    is_windows = os.name == "nt"
    usual = "notepad" if is_windows else "vi"
    setting = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip() or usual
    # A program's path may hold spaces and have no quotes.
    if program := shutil.which(setting):
        return [program]
    program, *arguments = split_command(setting, is_windows=is_windows)
    # Windows by itself starts only an .exe by its bare name, and VS Code's `code` is a .cmd.
    return [shutil.which(program) or program, *arguments]


def split_command(command: str, *, is_windows: bool) -> list[str]:
    """Return a command's words without their quotes. On Windows a backslash is part of a path."""
    if is_windows:
        return [word.strip("\"'") for word in shlex.split(command, posix=False)]
    return shlex.split(command)
