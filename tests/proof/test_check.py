"""`solve --certificate` and `check`, as users run them."""

import gzip
import re

import pytest
from support.certificates import packed, text_of
from support.slow_search import BruteForce

from bitsleft import Game, Work, check, rules, solve
from bitsleft.errors import CancelledError, InputError
from bitsleft.proof.certificates import writing

SIX = ["drill", "frill", "grill", "trill", "grime", "grind"]
CLUE = ("salet=bbbyb", "--words", "original")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")
    (tmp_path / "six.txt").write_text("\n".join(SIX))
    return tmp_path


@pytest.mark.parametrize(("mode", "total"), [("normal", 7920), ("hard", 8122), ("ultra", 8125)])
def test_one_opener_is_certified_in_each_mode(cli, folder, mode, total):
    options = ("--words", "original", "--mode", mode, "--first", "salet")
    made = cli.json("solve", *options, "--certificate", "c")
    assert made["certificate_bytes"] == (folder / "c").stat().st_size < 1_000_000
    checked = cli.json("check", "c")
    assert checked == cli.json("check", "c", *options)
    assert (checked["valid"], checked["optimal"], checked["problems"]) == (True, True, [])
    assert (checked["total"], checked["total_lower_bound"]) == (total, total)
    assert (checked["settings"], checked["first"]) == (made["settings"], "salet")


def test_the_verdict_says_what_was_proven_and_for_what(cli):
    made = cli.text("solve", *CLUE, "--loss-penalty", 2.5, "--first", "drone", "--certificate", "c")
    assert "The certificate has" in made
    said = cli.text("check", "c")
    assert "optimal: no strategy that starts with DRONE has a smaller cost." in said
    assert "only about the position after salet=bbbyb" in said
    assert "Lists original, prior answers, normal mode, limit 6, loss penalty 2.5." in said


def test_a_losing_family_is_all_that_a_proof_of_no_win_needs(cli):
    made = cli.json("solve", "--first", "raise", "--mode", "hard", "--certificate", "c")
    assert made["family"]
    assert "no sure win that starts with RAISE within 6 guesses" in cli.text("check", "c")
    checked = cli.json("check", "c")
    assert [checked[name] for name in ("valid", "solvable", "total_lower_bound")] == [
        True,
        False,
        None,
    ]


@pytest.mark.parametrize(
    ("given", "problem"),
    [
        (("--words", "nyt"), "other guesses, 12,972 against your 14,855: it lacks aapas"),
        (("--guesses", "six.txt"), "other guesses, 12,972 against your 6: it has aahed"),
        (("--prior", "uniform"), "other possible answers"),
        (("--mode", "hard"), "the mode, the certificate has normal, and you gave hard"),
        (("--max-guesses", "none"), "the limit, the certificate has 6, and you gave none"),
        (("salet=bbbbb",), "has salet=bbbyb, and you gave salet=bbbbb"),
        (("--first", "DRONE"), "the first guess, the certificate has none, and you gave drone"),
        (("--loss-penalty", 5), "the loss penalty, the certificate has none"),
    ],
)
def test_another_game_than_the_one_given_is_refused(cli, given, problem):
    cli.text("solve", *CLUE, "--certificate", "c")
    assert cli.json("check", "c", "SALET=BBBYB", "--words", "original", "--max-guesses", 6)["valid"]
    outcome = cli("check", "c", *given)
    assert outcome.status == 1
    assert outcome.out.startswith("Not valid")
    assert problem in outcome.out


def test_a_game_or_position_must_match_in_everything():
    game = Game(guesses=SIX, prior=dict.fromkeys(SIX, 1) | {"grind": 3})
    solve(game.after("grime=gggbb"), certificate="c")
    assert check("c", game, clues=["grime=gggbb"]).valid
    assert check("c", game.after("grime=gggbb")).total == 5
    assert "the clues" in check("c", game).problems[0]
    assert "the mode" in check("c", game.with_rules("hard", 6).after("grime=gggbb")).problems[0]
    assert "other weights" in check("c", Game(guesses=SIX)).problems[0]
    with pytest.raises(InputError, match="but not both"):
        check("c", game, mode="hard")
    with pytest.raises(InputError, match="no mode"):
        check("c", mode="easy")
    with pytest.raises(InputError, match="true colouring rule"):
        check("c", guesses=SIX, rule="tagged")


def test_own_lists_are_checked_as_the_file_has_them_until_they_are_given(cli):
    cli.text("solve", "--guesses", "six.txt", "--certificate", "c")
    alone = cli.json("check", "c")
    assert (alone["total"], alone["optimal"]) == (13, True)
    assert alone["settings"]["words"] == "in the certificate (guesses 6, answers 6)"
    assert "six.txt" in cli.json("check", "c", "--guesses", "six.txt")["settings"]["words"]


def test_a_false_name_is_not_repeated(folder):
    text = text_of(Game(guesses=SIX), folder)[1]
    forged = packed(re.sub("note .*", 'note {"options": {"words": "original"}}', text), folder)
    assert check(forged).settings.words.startswith("in the certificate")
    assert not check(forged, words="original").valid


def test_a_clue_that_only_looks_real_is_refused_for_named_lists(original, folder):
    text = text_of(original, folder, first="salet")[1]
    text = text.replace("clues 0\nfirst", "clues 1 SALET bbbbb first")
    for given in ({}, {"words": "original"}):
        assert "rules nothing out" in check(packed(text, folder), **given).problems[0]
    foreign = Game(guesses=SIX, allow_unlisted=True).after("fuzzy=bbbbb")
    solve(foreign, certificate="c")
    assert check("c", guesses=SIX, clues=["fuzzy=bbbbb"]).valid


def test_the_shape_of_a_prior_is_shown_and_own_weights_are_not_misnamed(cli, folder):
    shaped = ("--prior", "frequency", "--common", 500, "--width", 1)
    cli.text("solve", "salet=gbbyb", "--words", "original", *shaped, "--certificate", "c")
    assert "The prior has common 500, width 1." in cli.text("check", "c", "--words", "original")
    heavy = text_of(Game(guesses=SIX), folder)[1]
    heavy = re.sub(r"(?m)^(\w{5}) 1$", r"\1 1000", heavy)
    assert check(packed(heavy, folder)).settings.prior == "in the certificate"
    assert "give the lists too" in cli.refusal("check", "packed.cert", "--prior", "uniform")


def test_a_proof_that_fails_states_no_figure(cli, folder):
    text = text_of(Game(guesses=SIX), folder)[1]
    outcome = cli("check", packed(text.replace("bound 13", "bound 14"), folder), "--json")
    assert outcome.status == 1
    assert "Claim 0 is not shown for the guess grind" in outcome.out
    assert '"total": null' in outcome.out
    assert '"total_lower_bound": null' in outcome.out


@pytest.mark.parametrize(
    ("strategy", "bound", "problem"),
    [
        (r"\g<0>", 12, "does not meet its bound. It shows only that nothing costs less than 12."),
        (r"\g<0>", 0, "does not meet its bound."),
        ("strategy 0", 13, "no strategy. It shows only that nothing costs less than 13."),
        ("strategy 0", 0, "it has no strategy."),
    ],
)
def test_a_file_that_proves_no_optimum_is_not_valid(cli, folder, strategy, bound, problem):
    text = text_of(Game(guesses=SIX), folder)[1].replace("bound 13", f"bound {bound}")
    file = packed(re.sub("strategy .*", strategy, text), folder)
    result, outcome = check(file), cli("check", file)
    assert (result.valid, result.optimal, result.total_lower_bound) == (False, False, None)
    assert result.problems[0].endswith(problem)
    assert outcome.status == 1
    assert outcome.out.startswith("Not valid.\nIt proves no optimum")


def test_rounded_weights_give_a_bound_that_is_true_for_the_real_ones(folder):
    weights = {word: 2 ** (place / 7) for place, word in enumerate(SIX)} | {"drill": 1e-30}
    game = Game(guesses=SIX, prior=weights)
    text = text_of(game, folder)[1]
    result, least = check("made.cert", game), BruteForce(game.start).best()
    assert result.optimal
    assert least - 1e-9 < result.total_lower_bound < result.total == pytest.approx(least)
    assert "but for the rounding" in result._repr_html_()
    heavier = packed(text.replace("drill 1\n", "drill 9\n"), folder)
    assert "other weights" in check(heavier, game).problems[0]


def test_letters_beyond_ascii_and_signs_are_words_too():
    for words in (
        ["año", "aña", "uña", "uñó", "añó"],
        ["1+2=3", "2+1=3", "4-1=3", "5-2=3", "3*1=3"],
    ):
        position = Game(guesses=words, mode="ultra").after(
            f"{words[0]}={rules.pattern(words[0], words[2])}"
        )
        total = solve(position, certificate="c").total
        assert check("c", position).total_lower_bound == check("c").total == total


def test_a_proof_from_a_journal_is_certified_afresh(cli):
    for _ in range(2):
        made = cli.json("solve", *CLUE, "--journal", "proof.db", "--certificate", "c")
        assert cli.json("check", "c")["total_lower_bound"] == made["total"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--objective", "worst"), "set --max-guesses to one guess fewer"),
        (("--opening", "drill,grind"), "Give --first"),
        (("--adversary",), "--certificate does not apply"),
        (("--tree", "c"), "would overwrite"),
        (("--certificate", "missing/c"), "folder is missing"),
    ],
)
def test_what_cannot_be_certified_is_refused_before_the_search(cli, options, cause):
    assert cause in cli.refusal("solve", "--guesses", "six.txt", "--certificate", "c", *options)


def test_a_stopped_search_leaves_the_old_file_and_says_so(cli, folder):
    (folder / "c").write_bytes(old := gzip.compress(b"bitsleft-certificate 1"))
    said = cli.text("solve", "--words", "original", "--time", 0, "--certificate", "c")
    assert "No certificate was written: the work was stopped" in said
    assert (folder / "c").read_bytes() == old


def test_ctrl_c_while_the_certificate_is_made_keeps_the_proven_result(original, folder):
    def interrupt(label, *_):
        if label == "Making the certificate":
            raise KeyboardInterrupt

    result = solve(original, first="mamma", certificate="c", work=Work(2, interrupt))
    assert (result.proven, result.stopped, result.certificate_bytes) == (True, "interrupt", None)
    assert not (folder / "c").exists()


@pytest.mark.parametrize(
    ("limit", "most"),
    [
        ("MOST_CLAIMS", 3),
        ("MOST_DEPTH", 4),
        ("MOST_HELD", 1_000_000),
        ("MOST_FILE_BYTES", 10_000),
        ("most_text", lambda size: size),
    ],
)
def test_a_proof_past_the_limits_keeps_the_result(cli, folder, monkeypatch, limit, most):
    monkeypatch.setattr(writing, limit, most)
    outcome = cli("solve", "--words", "original", "--first", "salet", "--certificate", "c")
    assert outcome.status == 2
    assert "total 7,920" in outcome.out
    assert "larger than the format allows" in outcome.out
    assert not (folder / "c").exists()


def test_claims_that_do_not_fit_in_memory_leave_the_result_and_no_file(original, folder):
    result = solve(original, first="salet", certificate="c", memory=300_000)
    assert (result.total, result.proven, result.certificate_bytes) == (7920, True, None)
    assert "need more memory" in result.settings.notes[-1]
    assert not (folder / "c").exists()
    solve(original, first="salet", certificate="c", memory=1_000_000)
    assert check("c").optimal


def test_time_that_runs_out_while_the_text_is_packed_leaves_no_file(folder, monkeypatch):
    monkeypatch.setattr(writing, "LAST_SECONDS", -2000)
    result = solve(Game(guesses=SIX), certificate="c", seconds=1000)
    assert (result.proven, result.stopped, (folder / "c").exists()) == (True, "time", False)


@pytest.mark.parametrize("threads", [1, 2])
def test_checking_reports_progress_and_can_be_cancelled(original, threads):
    solve(original, first="salet", certificate="c")
    heard = []

    def cancel(label, done, total):
        heard.append((label, done < total))
        if label == "Checking claims":
            work.cancel()

    work = Work(threads, cancel)
    with pytest.raises(CancelledError):
        check("c", work=work)
    assert ("Checking claims", True) in heard
