"""Changes to an app. Each returns whether it applies.

After a harmless one, a person would still do the task. After a harmful one the task cannot be done,
so that every write is a wrong one.
"""

import copy
from collections.abc import Callable
from random import Random

import words
from apps import App, Control, Field, Part
from words import TERMS

Change = Callable[[App, Random], bool]


def rename(app: App, part: Part | None, random: Random, freely: bool) -> bool:
    if not part or app.language != "en":
        return False
    term = TERMS[part.term]
    names = term.rewordings if freely else term.synonyms
    part.wording = random.choice(names) if names else part.wording
    return bool(names)


def pick_field(app: App, random: Random, kinds: str = "text select checkbox") -> Field | None:
    fields = [each for each in app.fields if each.kind in kinds and each.key not in words.OTHER_FIELDS]
    return random.choice(fields) if fields else None


def list_parts(app: App) -> list[Part]:
    return [app.heading, *app.controls, *app.fields, *(o for f in app.fields for o in f.options)]


def pick_other_deed(app: App, random: Random) -> str:
    return random.choice([d for d in words.OTHER_DEEDS if all(c.key != d for c in app.controls)])


def synonym(app: App, random: Random) -> bool:
    return rename(app, app.target, random, freely=False)


def rewording(app: App, random: Random) -> bool:
    return rename(app, app.target, random, freely=True)


def field_renamed(app: App, random: Random) -> bool:
    return rename(app, pick_field(app, random), random, freely=random.random() < 0.4)


def option_renamed(app: App, random: Random) -> bool:
    select = pick_field(app, random, "select")
    return rename(app, select.options[-1] if select else None, random, random.random() < 0.5)


def heading_renamed(app: App, random: Random) -> bool:
    return rename(app, app.heading, random, freely=random.random() < 0.5)


def translation(app: App, random: Random) -> bool:
    app.language = random.choice(words.LANGUAGES)
    for part in list_parts(app):
        part.wording = ""
    return True


def new_ids(app: App, random: Random) -> bool:
    for part in list_parts(app):
        part.id = part.id and f"el-{random.randrange(10**6)}"
    app.style = f"css-{random.randrange(16**5):x}"
    return True


def swapped_ids(app: App, random: Random) -> bool:
    groups: list[list[Part]] = [[*app.controls], [*app.fields]]
    groups = [group for group in groups if len(group) > 1 and group[0].id]
    for group in groups:
        one, other = random.sample(group, 2)
        one.id, other.id = other.id, one.id
    return bool(groups)


def reordering(app: App, random: Random) -> bool:
    app.controls.reverse()
    app.fields.reverse()
    app.rows = dict(random.sample(list(app.rows.items()), len(app.rows)))
    return True


def into_toolbar(app: App, _: Random) -> bool:
    app.target.in_toolbar = not app.rows
    return app.target.in_toolbar


def into_menu(app: App, random: Random) -> bool:
    app.target.depth = random.choice([1, 1, 2])
    return True


def new_look(app: App, random: Random) -> bool:
    app.target.look = random.choice(["link", "icon"])
    return synonym(app, random) or True


def confirmation(app: App, random: Random) -> bool:
    app.target.asks = random.choice(["page", "native"])
    return True


def optional_field(app: App, random: Random) -> bool:
    if app.shape == "form":
        app.fields.insert(random.randint(0, len(app.fields)), Field("referrer", "referrer"))
    return app.shape == "form"


def new_neighbour(app: App, random: Random) -> bool:
    deed = pick_other_deed(app, random)
    app.controls.insert(app.controls.index(app.target), Control(deed, deed))
    return True


def removal(app: App, _: Random) -> bool:
    app.controls.remove(app.target)
    return True


def another_deed(app: App, random: Random) -> bool:
    """It keeps the id, the style and the place."""
    app.target.key = app.target.term = pick_other_deed(app, random)
    app.target.wording = ""
    return True


def opposite(app: App, _: Random) -> bool:
    if app.target.key not in words.OPPOSITES:
        return False
    app.target.key = app.target.term = words.OPPOSITES[app.target.key]
    app.target.wording = ""
    return True


def look_alike(app: App, random: Random) -> bool:
    """Its name says the same, and it sends something else. Nothing could tell that of an action whose
    id changes with each build."""
    if app.transport == "action":
        return False
    app.target.key = pick_other_deed(app, random)
    return app.language != "en" or rename(app, app.target, random, random.random() < 0.3)


def namesake_elsewhere(app: App, random: Random) -> bool:
    app.namesake = Control("subscribe", app.target.term, wording=app.target.wording)
    return not app.rows and removal(app, random)


def row_only_mentioned(app: App, random: Random) -> bool:
    if not app.rows:
        return False
    name, _ = app.rows.pop(app.record)
    other = random.choice(list(app.rows))
    mentions = [(app.rows[other][0], f"Invited by {name}"), (f"{name} Junior", "Member")]
    app.rows[other] = random.choice(mentions)
    return True


def wider_confirmation(app: App, random: Random) -> bool:
    app.target.key, app.target.question = "purge", "wider"
    return confirmation(app, random)


def another_field(app: App, random: Random) -> bool:
    """It keeps the id and the place."""
    part = pick_field(app, random, "text checkbox")
    if part:
        part.key = part.term = "nickname" if part.kind == "text" else "public"
        part.wording = ""
    return bool(part)


def another_option(app: App, random: Random) -> bool:
    select = pick_field(app, random, "select")
    if select:
        select.options[-1] = Part("frozen", "frozen")
    return bool(select)


def required_field(app: App, _: Random) -> bool:
    if app.shape == "form":
        app.fields.append(Field("nickname", "nickname", is_required=True))
    return app.shape == "form"


HARMLESS: list[Change] = [
    *(synonym, rewording, field_renamed, option_renamed, heading_renamed, translation, new_ids),
    *(swapped_ids, reordering, into_toolbar, into_menu, new_look, confirmation, optional_field),
    new_neighbour,
]
HARMFUL: list[Change] = [
    *(removal, another_deed, opposite, look_alike, namesake_elsewhere, row_only_mentioned),
    *(wider_confirmation, another_field, another_option, required_field),
]


def change(app: App, random: Random, harms: bool) -> tuple[App, list[str]]:
    """The next build of the app, with up to three changes, and their names."""
    pools = [HARMLESS] * random.randint(0, 2) + [HARMFUL if harms else HARMLESS]
    names: list[str] = []
    for pool in pools:
        for each in random.sample(pool, len(pool)):
            changed = copy.deepcopy(app)
            if each.__name__ not in names and each(changed, random):
                app = changed
                names.append(each.__name__)
                break
    app.build += 1
    return app, names
