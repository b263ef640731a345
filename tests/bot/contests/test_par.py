from engine.lines import read_line
from engine.variants import WISP
from tests.support.internals import searches


def test_par_always_comes_from_a_shortened_line_whatever_the_budget(monkeypatch):
    """Shortening finds nothing on the first of these deals."""
    seeds = ["seed:a", "seed:b", "seed:c", "seed:d"]
    proof = searches.prove(WISP, 2, seeds, 256)
    assert proof.seed != seeds[0]
    monkeypatch.setattr(searches, "_PROOF_NODES", 20_000)
    assert searches.prove(WISP, 2, seeds, 256) == proof
    assert len(read_line(proof.line)) < len(
        read_line(searches.prove(WISP, 2, [proof.seed], 0).line)
    )
