"""Reading and writing the TOML files that people edit by hand."""
