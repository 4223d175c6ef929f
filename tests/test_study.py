import json

import pytest

import cliquenet as cn
from cliquenet.study import claims, runs


def test_a_quick_reproduction_writes_everything(tmp_path):
    result = cn.reproduce(tmp_path / "paper", quick=True)
    report = (tmp_path / "paper" / "report.md").read_text()
    data = json.loads((tmp_path / "paper" / "results.json").read_text())
    assert len(data["runs"]) == 14
    assert [claim["verdict"] for claim in data["claims"]] == [
        claim.verdict for claim in result.claims
    ]
    assert len(result.claims) == 6
    assert result.claims[0].checks[0].holds
    assert "quick run" in report
    for number, n_rows in (1, 3), (2, 4), (3, 8):
        table = (tmp_path / "paper" / f"table{number}.md").read_text()
        assert table in report
        assert len(table.splitlines()) == 2 + n_rows
    for name in "size", "attachment", "alpha":
        assert (tmp_path / "paper" / f"degrees_by_{name}.png").read_bytes().startswith(b"\x89PNG")


def test_the_verdicts_follow_the_evidence():
    study = runs.run_study({300: 2, 1000: 2, 2000: 2}, 1, None, None, False)
    assert claims.judge(study)[4].checks[2].holds  # Clustering falls with α.
    reversed_alphas = dict(zip(runs.ALPHAS, runs.ALPHAS[::-1], strict=True))
    forged = {
        run: study.ensembles.get(run._replace(alpha=reversed_alphas[run.alpha]), found)
        for run, found in study.ensembles.items()
    }
    assert claims.judge(runs.Study(study.sizes, forged))[4].verdict == "fails"


@pytest.mark.parametrize(
    ("held", "verdict"),
    [([True, True], "holds"), ([True, False], "holds in part"), ([False], "fails")],
)
def test_a_claim_holds_only_if_every_criterion_does(held, verdict):
    assert claims.Claim("", [claims.Check("", "", holds) for holds in held]).verdict == verdict
