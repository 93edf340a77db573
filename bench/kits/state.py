"""What the admin app shows. A page is a list of blocks, which each kit draws in its own way."""

from collections.abc import Callable
from typing import Any

Json = dict[str, Any]
Say = Callable[[str, str], str]  # picks the English or the Chinese wording

KITS = ["mui", "antd", "element", "bootstrap", "radix", "chakra", "aggrid", "shoelace"]
EDITORS = "editors"  # no library, but one page of code and prose editors
SIZES = {"many": 5, "one": 1, "none": 0}


def language(kit: str) -> str:
    return "zh-CN" if kit == "antd" else "en"


def wording(kit: str) -> Say:
    return lambda english, chinese: english if language(kit) == "en" else chinese


def records(say: Say, keys: str, english: list[str], chinese: list[str]) -> list[Json]:
    lines = [say(*pair).split("|") for pair in zip(english, chinese, strict=True)]
    return [dict(zip(keys.split(), line, strict=True)) for line in lines]


def columns(say: Say, keys: str, english: str, chinese: str) -> list[Json]:
    labels = say(english, chinese).split("|")
    return [{"key": key, "label": label} for key, label in zip(keys.split(), labels, strict=True)]


def orders(say: Say, size: int) -> Json:
    """The first column has a sort button and is pinned, and the status header has a count."""
    keys = "id customer status note amount"
    rows = records(
        say,
        keys,
        [
            "SO-1041|Ada King|Paid|No onions|$120.00",
            "SO-1042|Bob Stone|Pending|Invited by Cleo Park|$48.50",
            "SO-1043|Cleo Park|Shipped|Leave at the door|$1,310.00",
            "SO-1044|Dev Rao|Paid|Gift wrap|$9.99",
            "SO-1045|Eve Lund|Refunded|Call first|$75.25",
            "SO-0907|Finn Moss|Closed|Second attempt|$31.00",
            "SO-0908|Gus Hale|Closed|Picked up|$64.00",
        ],
        [
            "SO-1041|王小明|已付款|不要洋葱|¥120.00",
            "SO-1042|李建国|待处理|由陈思远邀请|¥48.50",
            "SO-1043|陈思远|已发货|放在门口|¥1,310.00",
            "SO-1044|赵丽华|已付款|礼品包装|¥9.99",
            "SO-1045|周海燕|已退款|先打电话|¥75.25",
            "SO-0907|吴志强|已关闭|二次派送|¥31.00",
            "SO-0908|郑晓东|已关闭|自提|¥64.00",
        ],
    )

    def table(shown: list[Json], actions: list[Json]) -> Json:
        heads = columns(
            say, keys, "Order|Customer|Status|Note|Amount", "订单号|客户|状态|备注|金额"
        )
        heads[0]["sortable"] = True
        heads[2]["count"] = len(shown)
        empty = say("No orders yet", "暂无订单")
        return {"columns": heads, "rows": shown, "actions": actions, "empty": empty}

    duplicate = {"id": "duplicate", "label": say("Duplicate", "复制")}
    delete = {"id": "delete", "label": say("Delete", "删除"), "asks": True}
    restore = {"id": "restore", "label": say("Restore", "恢复")}
    tabs = [
        {"label": say("Current", "进行中"), "table": table(rows[:size], [duplicate, delete])},
        {"label": say("Archived", "已归档"), "table": table(rows[5:], [restore])},
    ]
    return {"kind": "tabs", "tabs": tabs}


def members(say: Say, size: int) -> Json:
    items = records(
        say,
        "name detail status",
        [
            "Hana Ito|hana@example.test|Owner",
            "Ivan Petrov|ivan@example.test|Editor",
            "Jo March|jo@example.test|Viewer",
            "Kai Berg|kai@example.test|Editor",
            "Lena Voss|lena@example.test|Guest",
        ],
        [
            "孙悦|sun@example.test|所有者",
            "马文博|ma@example.test|编辑者",
            "朱婷婷|zhu@example.test|查看者",
            "胡一鸣|hu@example.test|编辑者",
            "林芳|lin@example.test|访客",
        ],
    )
    title, empty = say("Members", "成员"), say("No members yet", "暂无成员")
    return {"kind": "list", "title": title, "items": items[:size], "empty": empty}


def projects(say: Say, size: int) -> Json:
    items = records(
        say,
        "name detail status",
        [
            "Spring catalogue|Photos and prices for April|Active",
            "Total rebrand|New logo and packaging|Paused",
            "Page 3 photos|Retouch the studio shots|Active",
            "Warehouse move|Racks, labels and vans|Planned",
        ],
        [
            "春季目录|四月的照片和价格|活跃",
            "品牌升级|新的标志和包装|暂停",
            "第 3 页照片|修饰棚拍图片|活跃",
            "仓库搬迁|货架、标签和货车|计划中",
        ],
    )
    return {
        "kind": "cards",
        "title": say("Projects", "项目"),
        "items": items[:size],
        "action": say("Follow", "关注"),
        "empty": say("No projects yet", "暂无项目"),
    }


def invoices(say: Say, size: int) -> Json:
    """Drawn with the kit's layout grid, not with its table."""
    keys = "id client status amount"
    rows = records(
        say,
        keys,
        [
            "INV-201|Northwind|Sent|$400.00",
            "INV-202|Blue Harbor|Overdue|$1,250.00",
            "INV-203|Oak & Iron|Settled|$86.40",
            "INV-204|Pine Labs|Sent|$19.00",
        ],
        [
            "INV-201|北风贸易|已寄出|¥400.00",
            "INV-202|蓝港物流|已逾期|¥1,250.00",
            "INV-203|橡木工坊|已结清|¥86.40",
            "INV-204|青松科技|已寄出|¥19.00",
        ],
    )
    return {
        "kind": "grid",
        "title": say("Invoices", "发票"),
        "columns": columns(say, keys, "Number|Client|State|Amount", "编号|单位|状态|金额"),
        "rows": rows[:size],
        "empty": say("No invoices yet", "暂无发票"),
    }


def overview(say: Say) -> list[Json]:
    tiles = records(
        say,
        "label whole fraction",
        ["Revenue|1,234|.50", "Visitors|8,920|", "Open tickets|17|", "Returns|0|"],
        ["营业额|1,234|.50", "访客数|8,920|", "待办工单|17|", "退货数|0|"],
    )
    facts = records(
        say,
        "label value",
        ["Plan|Business", "Region|Lisbon", "Seats|12", "Contact|Mia Wolf"],
        ["套餐|企业版", "地区|杭州", "席位|12", "联系人|何美玲"],
    )
    return [
        {"kind": "stats", "items": tiles},
        {"kind": "details", "title": say("Account", "账户"), "items": facts},
        {
            "kind": "covered",
            "title": say("Forecast", "预测"),
            "text": say("Sales will double in June", "六月销量将翻倍"),
            "cover": say("Upgrade to see this", "升级后可查看"),
        },
    ]


def product(say: Say, filled: bool) -> Json:
    def field(kind: str, name: str, label: str, value: Any, blank: Any = "", **more: Any) -> Json:
        shown = value if filled else blank
        return {"kind": kind, "name": name, "label": label, "value": shown, **more}

    def choice(kind: str, name: str, english: str, chinese: str, chosen: list[int]) -> Json:
        label, prompt, *options = say(english, chinese).split("|")
        values = [options[index] for index in chosen]
        value, blank = (values, []) if kind == "multi" else (values[0], "")
        return field(kind, name, label, value, blank, options=options, prompt=prompt)

    fields = [
        field(
            "text",
            "title",
            say("Product name", "商品名称"),
            say("Desk lamp", "护眼台灯"),
            prompt=say("Enter a name", "请输入名称"),
        ),
        field("text", "code", say("Code", "货号"), "LMP-7", disabled=filled),
        field("number", "stock", say("Stock", "库存"), 12, None, step=1),
        field("number", "price", say("Price", "单价"), 19.95, None, step=0.01),
        choice(
            "select",
            "category",
            "Category|Pick a category|Furniture|Lighting|Outdoor lighting|Textiles",
            "分类|请选择分类|家具|灯具|户外灯具|布艺",
            [2],
        ),
        choice(
            "multi",
            "tags",
            "Tags|Pick tags|Sale|Handmade|Fragile|Imported",
            "标签|请选择标签|促销|手工|易碎|进口",
            [0, 2],
        ),
        choice(
            "multi",
            "channels",
            "Channels|Pick channels|Online|Retail|Wholesale",
            "渠道|请选择渠道|网店|门店|批发",
            [1],
        ),
        choice(
            "autocomplete",
            "supplier",
            "Supplier|Search suppliers|Acme|Borealis|Brightway|Cobalt",
            "供应商|搜索供应商|安达|北辰|北方光电|长青",
            [1],
        ),
        field(
            "date",
            "launch",
            say("Launch date", "上架日期"),
            "2025-03-14",
            prompt=say("Pick a date", "请选择日期"),
        ),
        choice(
            "radio",
            "shipping",
            "Shipping||Standard|Express|Pickup",
            "配送方式||普通|加急|自提",
            [1],
        ),
        field("switch", "published", say("Published", "公开展示"), True, False),
        field("checkbox", "wrap", say("Gift wrapping", "礼品包装"), False, True),
        field(
            "checkbox",
            "terms",
            say("I accept the ", "我同意"),
            True,
            False,
            link=say("terms of sale", "销售条款"),
        ),
        field("legend", "shelf", say("Shelf", "货架位置"), "B-14"),
        field("textarea", "notes", say("Notes", "内部说明"), say("Ships in a box", "纸箱发货")),
        field("upload", "manual", say("Manual", "说明书"), "", prompt=say("Browse", "选择文件")),
        field(
            "rich",
            "description",
            say("Description", "详细介绍"),
            say("Warm light for late work", "适合夜间工作的暖光"),
            prompt=say("Describe the product", "请介绍商品"),
        ),
    ]
    return {"kind": "form", "fields": fields}


def editors() -> Json:
    labels = {
        "monaco": ("code", "Script"),
        "codemirror5": ("code", "Filter"),
        "codemirror6": ("code", "Formula"),
        "quill": ("prose", "Announcement"),
        "prosemirror": ("prose", "Summary"),
        "draft": ("prose", "Comment"),
    }
    texts = {"code": "start();\nstop();", "prose": "Closed for the holidays"}
    fields = [
        {"kind": kind, "name": name, "label": label, "value": texts[kind]}
        for name, (kind, label) in labels.items()
    ]
    return {"kind": "form", "fields": fields}


def pages(kit: str) -> dict[str, Json]:
    """Each page of a kit, by the last part of its path."""
    say = wording(kit)
    titles = {
        "overview": say("Overview", "概览"),
        "orders-many": say("Orders", "订单"),
        "team-many": say("Team", "团队"),
        "billing-many": say("Billing", "账单"),
        "product-filled": say("Product", "商品"),
    }
    words = {
        "app": say("Lantern admin", "灯塔后台"),
        "save": say("Save", "保存"),
        "saved": say("Changes saved", "修改已保存"),
        "actions": say("Actions", "操作"),
        "more": say("More", "更多"),
        "question": say("Delete this order?", "删除这个订单？"),
        "warning": say("will be removed for good.", "将被永久移除。"),
        "cancel": say("Cancel", "取消"),
        "confirm": say("Confirm", "确定"),
    }
    menu = [{"label": label, "href": f"/{kit}/{name}"} for name, label in titles.items()]

    def page(like: str, *blocks: Json, **more: Any) -> Json:
        return {"title": titles[like], "menu": menu, "words": words, "blocks": blocks, **more}

    if kit == EDITORS:
        return {"form": page("product-filled", editors())}
    found = {"overview": page("overview", *overview(say))}
    for name, size in SIZES.items():
        found[f"orders-{name}"] = page("orders-many", orders(say, size))
        found[f"team-{name}"] = page("team-many", members(say, size), projects(say, size))
        found[f"billing-{name}"] = page("billing-many", invoices(say, size))
    found["billing-one"]["toast"] = say("Reminder delivered", "提醒已送达")
    found["confirm"] = page("orders-many", orders(say, 3), asking="SO-1042")
    found["product-filled"] = page("product-filled", product(say, True))
    found["product-blank"] = page("product-filled", product(say, False))
    return found
