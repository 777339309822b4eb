"""Keeps one comment on a pull request up to date, through GitHub's API."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Any
from urllib.request import Request, urlopen

PAGE_SIZE = 100
TIMEOUT_SECONDS = 30
# GitHub refuses more than 65,536 characters. This is in bytes, and leaves room for the marker.
COMMENT_LIMIT = 65_000
CUT_NOTE = "_This comment was too long, and is cut short. The job's summary has the rest._\n\n"


@dataclass(frozen=True)
class PullRequest:
    repository_url: str
    graphql_url: str
    number: int
    token: str = field(repr=False)

    def keep_comment(self, marker: str, text: str) -> None:
        """Anyone can paste the marker, so the comment must also be by the token's own user."""
        body = {"body": f"{marker}\n{fitted(text)}"}
        author = self.own_login()
        for comment in self.comments():
            login = (comment["user"] or {}).get("login")
            if login == author and comment["body"].startswith(marker):
                self.send("PATCH", f"{self.repository_url}/issues/comments/{comment['id']}", body)
                return
        self.send("POST", self.comments_url, body)

    @property
    def comments_url(self) -> str:
        return f"{self.repository_url}/issues/{self.number}/comments"

    def own_login(self) -> str:
        # REST's /user refuses the token of a workflow or an app.
        answer = self.send("POST", self.graphql_url, {"query": "{ viewer { login } }"})
        return str(answer["data"]["viewer"]["login"])

    def comments(self) -> Iterator[dict[str, Any]]:
        for page in count(1):
            found = self.send("GET", f"{self.comments_url}?per_page={PAGE_SIZE}&page={page}")
            yield from found
            if len(found) < PAGE_SIZE:
                return

    def send(self, method: str, url: str, body: dict[str, str] | None = None) -> Any:
        headers = {"Accept": "application/vnd.github+json", "Content-Type": "application/json"}
        request = Request(url, json.dumps(body).encode() if body else None, headers, method=method)
        request.add_unredirected_header("Authorization", f"Bearer {self.token}")
        with urlopen(request, timeout=TIMEOUT_SECONDS) as response:
            return json.load(response)


def fitted(text: str) -> str:
    """The whole lines that fit. The note goes first, where no open table or fence hides it."""
    if len(text.encode()) <= COMMENT_LIMIT:
        return text
    return (CUT_NOTE + text).encode()[:COMMENT_LIMIT].rpartition(b"\n")[0].decode()
