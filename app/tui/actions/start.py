"""The keys of the start screen, and of importing."""

from fracas.app.tui.actions.action import Action

START_ACTIONS = (
    Action("build", "b", "Build an encounter"),
    Action("edit", "e", "Edit the chosen encounter"),
    Action("parties", "p", "Go to the parties"),
    Action("new", "n", "Go to the new fights"),
    Action("library", "l", "Open the library"),
    Action("import", "i", "Import a bestiary, heroes or an encounter", gives_way=True),
    Action("search", "/", "Search the list", gives_way=True),
    Action("rename", "r", "Rename the chosen fight or encounter", gives_way=True),
    Action("delete", "x", "Delete the chosen fight, encounter or party", gives_way=True),
    Action("undo", "u", "Bring back what was deleted last", gives_way=True),
    Action("game", "g", "Choose my game", gives_way=True),
    Action("party", "m", "Choose my party", gives_way=True),
    Action("rollers", "w", "Choose who rolls", gives_way=True),
    Action("keys", "o", "Choose the theme and the keys"),
)
IMPORT_ACTIONS = (
    Action("published", "f2", "Download the published bestiary"),
    Action("srd", "f3", "Download the monsters of the SRD", gives_way=True),
)
