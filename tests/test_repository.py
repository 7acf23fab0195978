import subprocess

import pytest
from bookbuild.repository import locate


@pytest.fixture(autouse=True)
def no_settings(monkeypatch):
    for name in "BOOK_REPOSITORY", "BOOK_BRANCH", "GITHUB_REPOSITORY":
        monkeypatch.delenv(name, raising=False)


def checkout(folder, remote):
    subprocess.run(["git", "init", "-q", "-b", "trunk", folder], check=True)
    subprocess.run(["git", "-C", folder, "remote", "add", "origin", remote], check=True)
    return folder


@pytest.mark.parametrize(
    "remote",
    [
        "https://github.com/owner/my.book",
        "https://github.com/owner/my.book.git/",
        "git@github.com:owner/my.book.git",
        "ssh://git@github.com:22/owner/my.book.git",
        "https://name:secret@github.com/owner/my.book.git",
    ],
)
def test_a_remote_becomes_a_web_address_with_no_secret(tmp_path, remote):
    expected = "https://github.com/owner/my.book", "trunk"
    assert locate(checkout(tmp_path, remote)) == expected


@pytest.mark.parametrize("remote", ["../elsewhere", "https://example.org/owner/book"])
def test_an_address_that_binder_cannot_open_is_left_out(tmp_path, remote):
    assert locate(checkout(tmp_path, remote)) is None


def test_an_archive_does_not_borrow_the_checkout_around_it(tmp_path):
    (checkout(tmp_path, "git@github.com:other/project.git") / "book").mkdir()
    assert locate(tmp_path / "book") is None


def test_a_fork_on_github_actions_finds_itself(tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_SERVER_URL", "https://github.com")
    monkeypatch.setenv("GITHUB_REPOSITORY", "fork/book")
    assert locate(tmp_path) == ("https://github.com/fork/book", "main")
