"""Fills a fresh Superset through its API. checks.yaml and suite/ take their truth from here."""

import argparse
import json
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.error import HTTPError
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

PASSWORD = "Throwaway-123"  # as in serve.sh
ROLES = {"Admin": 1, "Alpha": 3, "Gamma": 4}
# First name, last name, role, and whether they are active.
USERS = [
    ("Grace", "Hopper", "Alpha", True),
    ("Alan", "Turing", "Gamma", True),
    ("Edsger", "Dijkstra", "Gamma", False),
]
TABLES: dict[str, tuple[str, Sequence[tuple[str | int, ...]]]] = {
    "products": (
        "name TEXT, category TEXT, price INTEGER, stock INTEGER",
        [
            ("Kettle", "Kitchen", 35, 12),
            ("Toaster", "Kitchen", 28, 0),
            ("Desk lamp", "Office", 19, 40),
            ("Stapler", "Office", 7, 150),
            ("Hammock", "Garden", 64, 5),
            ("Rake", "Garden", 15, 23),
        ],
    ),
    "orders": (
        "number INTEGER, city TEXT, amount INTEGER",
        [(100 + n, ("Oslo", "Lisbon", "Vienna")[n % 3], n) for n in range(1, 31)],
    ),
    "warehouses": ("city TEXT, docks INTEGER", [("Oslo", 4), ("Lisbon", 2)]),
}
WEEKLY_REPORTS = 26  # with the other charts, more than a page of 25
TAGS = {"finance": "Money matters", "logistics": "Stock and docks", "quarterly": "Four a year"}
SAVED_QUERIES = {
    "Sold out": "SELECT name FROM products WHERE stock = 0",
    "Large orders": "SELECT * FROM orders WHERE amount > 25",
    "Dock count": "SELECT SUM(docks) FROM warehouses",
}


class Api:
    def __init__(self, base: str) -> None:
        self.base = base
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        self.headers = {"Content-Type": "application/json"}
        login = {"username": "ada", "password": PASSWORD, "provider": "db"}
        self.headers["Authorization"] = f"Bearer {self.send('security/login', login)['access_token']}"
        self.headers["X-CSRFToken"] = self.send("security/csrf_token/", method="GET")["result"]

    def send(self, path: str, body: object = None, method: str = "POST") -> Any:
        data = None if body is None else json.dumps(body).encode()
        request = Request(f"{self.base}/api/v1/{path}", data, self.headers, method=method)
        try:
            with self.opener.open(request) as response:
                return json.load(response)
        except HTTPError as error:
            raise SystemExit(f"{method} {path}: {error.code} {error.read().decode()}") from error

    def create(self, kind: str, **fields: object) -> int:
        return int(self.send(f"{kind}/", fields)["id"])


def add_users(api: Api) -> None:
    for first, last, role, active in USERS:
        name = first.lower()
        api.create(
            "security/users",
            username=name,
            first_name=first,
            last_name=last,
            email=f"{name}@example.test",
            password=PASSWORD,
            roles=[ROLES[role]],
            active=active,
        )


def add_datasets(api: Api, database: int) -> dict[str, int]:
    for name, (columns, rows) in TABLES.items():
        values = ", ".join(map(repr, rows))
        for sql in (f"CREATE TABLE {name} ({columns})", f"INSERT INTO {name} VALUES {values}"):
            api.send("sqllab/execute/", {"database_id": database, "schema": "main", "sql": sql})
    return {
        name: api.create("dataset", database=database, schema="main", table_name=name)
        for name in TABLES
    }


def total(column: str) -> dict[str, object]:
    return {"expressionType": "SQL", "sqlExpression": f"SUM({column})", "label": f"total {column}"}


def add_chart(api: Api, name: str, dataset: int, dashboards: list[int], **params: object) -> int:
    return api.create(
        "chart",
        slice_name=name,
        viz_type=params["viz_type"],
        datasource_id=dataset,
        datasource_type="table",
        dashboards=dashboards,
        params=json.dumps({"datasource": f"{dataset}__table", **params}),
    )


def add_charts(api: Api, datasets: Mapping[str, int]) -> None:
    sales = api.create("dashboard", dashboard_title="Sales overview", slug="sales", published=True)
    stock = api.create("dashboard", dashboard_title="Stock room", slug="stock", published=True)
    api.create("dashboard", dashboard_title="Hiring plan", slug="hiring", published=False)
    orders, products = datasets["orders"], datasets["products"]
    number = {"viz_type": "big_number_total", "metric": total("amount")}
    for week in range(1, WEEKLY_REPORTS + 1):
        add_chart(api, f"Weekly report {week:02}", orders, [], **number)
    add_chart(api, "Revenue", orders, [sales], **number)
    by_city = {"groupby": ["city"], "metrics": [total("amount")], "order_desc": True}
    add_chart(api, "Revenue by city", orders, [sales], viz_type="table", **by_city)
    add_chart(
        api,
        "Price list",
        products,
        [stock],
        viz_type="table",
        query_mode="raw",
        all_columns=["name", "category", "price", "stock"],
        order_by_cols=['["price", false]'],
    )
    add_chart(api, "Category share", products, [], viz_type="pie", groupby=["category"], metric="count")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("port", type=int, help="the one given to serve.sh")
    api = Api(f"http://127.0.0.1:{parser.parse_args().port}")
    add_users(api)
    database = api.create(
        "database", database_name="Shop", sqlalchemy_uri="sqlite:///shop.db", allow_dml=True
    )
    add_charts(api, add_datasets(api, database))
    for label, sql in SAVED_QUERIES.items():
        api.create("saved_query", db_id=database, schema="main", label=label, sql=sql)
    for name, description in TAGS.items():
        api.send("tag/", {"name": name, "description": description, "objects_to_tag": []})
    api.create("annotation_layer", name="Holidays", descr="Days when the shop is closed")


if __name__ == "__main__":
    main()
