"""Many true and false checks in one run."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from support.project import Project, Result


def run_steps(
    project: Project,
    steps: Mapping[str, Mapping[str, str]],
    actions: Iterable[str] | None = None,
    parameters: Mapping[str, str] | None = None,
) -> Result:
    """`steps` maps each `go` to its checks, and each check to its result, or to "blocked: words of its note".

    With no `actions`, only the judge runs.
    """
    written = (f"  - go: {go}\n    check:\n" + "".join(f"      - {check}\n" for check in checks) for go, checks in steps.items())
    project.scenario(actions=actions, parameters=parameters, expect="steps:\n" + "".join(written))
    result = project.roadbook("run" if actions else "judge", "flow")
    assert result.files("judgment.yaml"), result
    wanted = [outcome.partition(": ") for checks in steps.values() for outcome in checks.values()]
    wrong = [
        (answer["fact"], answer["result"], answer.get("note"))
        for answer, (outcome, _, words) in zip(result.answers(), wanted, strict=True)
        if answer["result"] != outcome or words not in answer.get("note", "")
    ]
    assert not wrong, f"{wrong}\n{result!r}"
    assert "saved page" not in result.output, result
    return result
