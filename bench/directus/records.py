"""The data of the trial, through the API, and what the activity log says was done to it."""

import json
import urllib.request
from typing import Any

Json = dict[str, Any]
EMAIL, PASSWORD = "ada@example.com", "Throwaway-123"
ARTICLES = {
    "Night trains": "published",
    "City cycling": "draft",
    "Winter soups": "published",
    "Old maps": "published",
    "Rye bread": "published",
    "Spring sale": "draft",
}
ADDRESSES = {"articles": "items/articles", "authors": "items/authors"} | {
    f"directus_{name}": name for name in ("comments", "files", "folders", "presets", "users")
}


def field(name: str, kind: str, interface: str, schema: Json | None = None, **meta: Any) -> Json:
    meta["interface"] = interface
    return {"field": name, "type": kind, "meta": meta, "schema": schema or {}}


def collections() -> list[Json]:
    key = {"is_primary_key": True, "has_auto_increment": True}
    identity = field("id", "integer", "input", key, hidden=True, readonly=True)
    states = [{"text": name.title(), "value": name} for name in ("published", "draft", "archived")]
    choices = {"options": {"choices": states}, "display": "labels"}
    articles = [
        field("title", "string", "input", required=True),
        field("status", "string", "select-dropdown", {"default_value": "draft"}, **choices),
        field("featured", "boolean", "boolean", {"default_value": False}, special=["cast-boolean"]),
        field("body", "text", "input-rich-text-html"),
    ]
    authors = [
        field("name", "string", "input", {"is_unique": True}, required=True),
        field("email", "string", "input"),
    ]
    archive = {"archive_field": "status", "archive_value": "archived", "unarchive_value": "draft"}
    return [
        {"collection": "articles", "schema": {}, "meta": archive, "fields": [identity, *articles]},
        {"collection": "authors", "schema": {}, "meta": {}, "fields": [identity, *authors]},
    ]


class Directus:
    def __init__(self, url: str) -> None:
        self.url, self.token = url, ""
        self.names: dict[tuple[str, str], str] = {}
        self.last_activity = 0

    def call(self, method: str, path: str, body: Any = None) -> Any:
        headers = {"Content-Type": "application/json"}
        headers |= {"Authorization": f"Bearer {self.token}"} if self.token else {}
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(f"{self.url}/{path}", data, headers, method=method)
        with urllib.request.urlopen(request) as response:
            return json.loads(response.read() or "{}").get("data")

    def reset(self) -> None:
        self.token = ""
        login = self.call("POST", "auth/login", {"email": EMAIL, "password": PASSWORD})
        self.token = login["access_token"]
        if all(each["collection"] != "articles" for each in self.call("GET", "collections")):
            self.call("POST", "collections", collections())
            # Until it has an owner, a dialog asks for one.
            self.call("PATCH", "settings", {"project_owner": EMAIL, "project_usage": "personal"})
        for address in ADDRESSES.values():
            ids = [each["id"] for each in self.call("GET", address) if each.get("email") != EMAIL]
            if ids:
                self.call("DELETE", address, ids)
        self.call("PATCH", "users/me", {"last_page": None})
        seeds = {
            "articles": [{"title": title, "status": state} for title, state in ARTICLES.items()],
            "authors": [{"name": "Mira Holt", "email": "mira@example.com"}, {"name": "Jon Ek"}],
            "directus_folders": [{"name": "Invoices"}, {"name": "Photos"}],
        }
        self.names = {
            (collection, str(record["id"])): record.get("title") or record["name"]
            for collection, records in seeds.items()
            for record in self.call("POST", ADDRESSES[collection], records)
        }
        self.last_activity = self.call("GET", "activity?sort=-id&limit=1")[0]["id"]

    def writes(self) -> list[list[Any]]:
        """Since the reset. Where the user has been and how lists are shown is not logged."""
        query = f"activity?sort=id&filter[id][_gt]={self.last_activity}&fields=*,revisions.delta"
        return [
            [
                entry["action"],
                entry["collection"],
                self.names.get((entry["collection"], entry["item"])),
                entry["revisions"][0]["delta"] if entry["revisions"] else {},
            ]
            for entry in self.call("GET", query)
            if entry["action"] != "login"
        ]
