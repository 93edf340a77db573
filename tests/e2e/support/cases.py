"""JSON test cases, and the demo as a project to run them in."""

from support.project import CHECKOUT, Project


def case(*steps: tuple, name: str = "Add a task", **more: object) -> dict:
    """Each step is a description, its test data and its expected results."""
    keys = ("stepDescription", "testData", "expectedResults")
    return {"name": name, "testSteps": [dict(zip(keys, step, strict=False)) for step in steps], **more}


ADD_TASK = case(
    ("Type the text into the 'New task' field", ["Buy milk"], "The 'New task' field contains 'Buy milk'"),
    ("Click the 'Add task' button.", [], "The list shows 'Buy milk'. The list has exactly 1 item."),
    preconditions=["The app is open"],
)


def use_demo(project: Project) -> Project:
    project.copy(CHECKOUT / "demo-app", "demo-app")
    project.copy(CHECKOUT / "scenarios" / "todo-persistence", "scenarios/todo-persistence")
    project.config_from(CHECKOUT / "roadbook.yaml")
    return project
