import pytest
from IPython.core.interactiveshell import InteractiveShell

from bowling import BowlingGame, Match, Rules, parse, score


@pytest.fixture(scope="module")
def html():
    shell = InteractiveShell.instance()
    shell.run_line_magic("load_ext", "bowling")
    yield lambda value: shell.display_formatter.format(value)[0].get("text/html")
    InteractiveShell.clear_instance()


def test_a_success_shows_its_card(html):
    game = BowlingGame().roll(10)
    assert html(game) == html(game.unwrap()) == game.unwrap()._repr_html_()
    assert html(score([10] * 12)) is None


@pytest.mark.parametrize("failure", [score([10, 5, 6]), parse("X 56")])
def test_a_failure_marks_the_bad_ball_and_gives_the_reason(html, failure):
    assert "<strong>6</strong></td>" in html(failure)
    assert "Frame 2, ball 2: 6 pins cannot fall" in html(failure)


def test_an_error_that_is_about_no_ball_has_no_card(html):
    assert "<table" not in html(Match.start())


@pytest.mark.parametrize("rolls", [[10], [11]])
def test_names_stay_text(html, rolls):
    shown = html(Match.resume({"<img src=x> $a$ \\(b\\)": rolls}))
    assert "<img" not in shown
    assert "$a$" not in shown
    assert "\\(b" not in shown


def test_a_failure_is_drawn_by_its_own_rules_with_its_fouls(html):
    shown = html(parse("F12 (5)33", rules=Rules(balls=3, frames=2)))
    assert shown.count('colspan="3"') == 4
    assert ">F<" in shown
    assert ">⑤<" in shown
