"""Paths as people type them, and as terminals write them when a file is dragged in."""

from pathlib import Path

import pytest

from fracas.app.home.folders import home, typed_paths


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    for name in ("a.ds-hero", "b.ds-hero", "Old Tom.md", "[draft].md"):
        (tmp_path / name).touch()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("  ", []),
        ("Old Tom.md", ["Old Tom.md"]),
        ("No Such File.md", ["No Such File.md"]),
        ('"Old Tom.md" ', ["Old Tom.md"]),
        ("'Old Tom.md'", ["Old Tom.md"]),
        ('"Old Tom.md', ["Old Tom.md"]),
        ("Tom's and Ann's.md", ["Tom's and Ann's.md"]),
        (r"/Users/gm/My\ Heroes/Tom\'s\ \(2\).md ", ["/Users/gm/My Heroes/Tom's (2).md"]),
        (r"Old\ Tom.md a.ds-hero", ["Old Tom.md", "a.ds-hero"]),
        (r"C:\My Heroes\(old)\Tom.md", [r"C:\My Heroes\(old)\Tom.md"]),
        (r'"C:\My Heroes\Tom.md" "\\attic\Ann.md"', [r"C:\My Heroes\Tom.md", r"\\attic\Ann.md"]),
        (r"& 'C:\My Heroes\Tom.md'", [r"C:\My Heroes\Tom.md"]),
        ("*.ds-hero", ["a.ds-hero", "b.ds-hero"]),
        ("*.zip", ["*.zip"]),
        ("[draft].md", ["[draft].md"]),
    ],
)
def test_a_path_is_read_as_it_was_meant(typed, meant):
    assert typed_paths(typed) == [Path(each) for each in meant]


def test_a_tilde_is_the_users_folder(tmp_path):
    assert typed_paths("~/a.*") == [tmp_path / "a.ds-hero"]


def test_a_tilde_in_fracas_home_is_the_users_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("FRACAS_HOME", "~/x")
    assert home() == tmp_path / "x"
