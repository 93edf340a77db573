"""Fills a fresh Label Studio through its API. checks.yaml takes its truth from here."""

import argparse
import json
from collections.abc import Mapping
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

TOKEN = "throwaway-token"  # as in serve.sh
CONFIG = """<View>
  <Text name="text" value="$text"/>
  <Choices name="sentiment" toName="text" showInline="true">
    <Choice value="Positive"/><Choice value="Negative"/><Choice value="Neutral"/>
  </Choices>
</View>"""
MEMBERS = [("Grace", "Hopper"), ("Alan", "Turing"), ("Edsger", "Dijkstra")]
# Text, city, stars, and the choice of each annotation.
REVIEWS = [
    ("Battery lasts all week", "Lisbon", 5, ["Positive"]),
    ("Arrived broken", "Oslo", 1, ["Negative", "Negative"]),
    ("Does the job", "Madrid", 3, ["Neutral"]),
    ("Strap feels cheap", "Oslo", 2, []),
    ("Great value", "Vienna", 4, []),
    ("Screen is too dim", "Dublin", 2, []),
]
PROJECTS: dict[str, dict[str, Any]] = {
    "Product reviews": {
        "description": "Sentiment of shop reviews",
        "expert_instruction": "Read the whole review first.",
        "show_instruction": True,
        "sampling": "Uniform sampling",
        "color": "#FF7557",
    },
    "Support tickets": {"description": "One urgent ticket", "show_collab_predictions": False},
    "Street signs": {},
    "News headlines": {"description": "More than a page of tasks"},
    "Invoices": {"description": "Waiting for scans"},
}
HIDDEN_BY_DEFAULT = """inner_id annotations_results annotations_ids predictions_score file_upload
    predictions_model_versions predictions_results storage_filename created_at updated_at
    updated_by avg_lead_time draft_exists""".split()


class Api:
    def __init__(self, base: str) -> None:
        self.base = base

    def send(self, path: str, body: object = None, method: str = "POST") -> Any:
        headers = {"Authorization": f"Token {TOKEN}", "Content-Type": "application/json"}
        data = None if body is None else json.dumps(body).encode()
        request = Request(f"{self.base}/api/{path}", data, headers, method=method)
        with build_opener(ProxyHandler({})).open(request, timeout=120) as response:
            return json.load(response)


def chosen(choice: str) -> list[dict[str, object]]:
    value = {"choices": [choice]}
    return [{"from_name": "sentiment", "to_name": "text", "type": "choices", "value": value}]


def add_members(api: Api) -> None:
    api.send("users/1/", {"first_name": "Ada", "last_name": "Lovelace"}, "PATCH")
    for first, last in MEMBERS:
        name = first.lower()
        user = {"email": f"{name}@example.test", "username": name}
        api.send("users/", {**user, "first_name": first, "last_name": last})


def add_tasks(api: Api) -> None:
    for text, city, stars, choices in REVIEWS:
        task = api.send("tasks/", {"project": 1, "data": dict(text=text, city=city, stars=stars)})
        for choice in choices:
            api.send(f"tasks/{task['id']}/annotations/", {"result": chosen(choice)})
    prediction = {"result": chosen("Positive"), "score": 0.9, "model_version": "baseline"}
    api.send("predictions/", {"task": 5, **prediction})
    api.send("projects/2/import", [{"text": "Cannot reset my password", "priority": "urgent"}])
    api.send("projects/4/import", [{"text": f"Headline {n:02}"} for n in range(1, 76)])


def add_views(api: Api) -> None:
    def only(city: str) -> dict[str, object]:
        rule = {"filter": "filter:tasks:data.city", "operator": "equal", "type": "String"}
        return {"filters": {"conjunction": "and", "items": [{**rule, "value": city}]}}

    def add(project: int, title: str, hidden: list[str], view: Mapping[str, object]) -> None:
        columns = {"explore": [f"tasks:{name}" for name in hidden], "labeling": []}
        data = {"title": title, "type": "list", "hiddenColumns": columns, **view}
        api.send("dm/views/", {"project": project, "data": data})

    narrow = [*HIDDEN_BY_DEFAULT, "completed_at", "cancelled_annotations", "annotators"]
    add(1, "All", narrow, {})
    add(1, "Oslo", narrow, only("Oslo"))
    add(1, "Paris", narrow, only("Paris"))
    add(1, "Best first", narrow, {"ordering": ["-tasks:data.stars"]})
    # The page would otherwise store this tab on its first visit.
    for project in (2, 3, 4):
        add(project, "Default", HIDDEN_BY_DEFAULT, {})


def add_webhooks(api: Api) -> None:
    """They come last and name this server, so that none fires and none could leave it."""
    for project, name, active in [(1, "audit", True), (1, "backup", False), (2, "pager", True)]:
        hook = {"project": project, "url": f"{api.base}/hooks/{name}", "is_active": active}
        api.send("webhooks/", hook)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("port", type=int, help="the one given to serve.sh")
    api = Api(f"http://127.0.0.1:{parser.parse_args().port}")
    if api.send("projects/", method="GET")["count"]:
        parser.error("this server has projects already")
    add_members(api)
    for title, settings in PROJECTS.items():
        api.send("projects/", {"title": title, "label_config": CONFIG, **settings})
    add_tasks(api)
    add_views(api)
    add_webhooks(api)


if __name__ == "__main__":
    main()
