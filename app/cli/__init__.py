"""The subcommands that need no screen, one or two a file, so each imports only what it uses."""
