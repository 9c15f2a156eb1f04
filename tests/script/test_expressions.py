import pytest

SET_UP = ("setVar:a=3", "setVar:s=hi", 'setVar:five=("5")', "setVar:金币=10")


@pytest.mark.parametrize(
    ("value", "printed"),
    [
        ("a+1", "4"),
        ("a + 1", "4"),
        ("1+2*3", "7"),
        ("(1+2)*3", "9"),
        ("10-3-2", "5"),
        ("7/2", "3.5"),
        ("1/0", "Infinity"),
        ("0/0", "NaN"),
        ("-7%3", "-1"),
        ("1%0", "NaN"),
        ("a%2", "1"),
        ("0.1+0.2", "0.30000000000000004"),
        ("1e21", "1e+21"),
        ("1e20", "100000000000000000000"),
        ("1/10000000", "1e-7"),
        ("007", "7"),
        ('s+"!"', "hi!"),
        ("five+1", "51"),
        ("five*2", "10"),
        ("s*2", "NaN"),
        ("true+1", "2"),
        ('"hi"', '"hi"'),
        ('("hi")', "hi"),
        ("a>1", "true"),
        ("a>=a", "true"),
        ("a==3", "true"),
        ('a>5?"big":"small"', "small"),
        ('0||"x"', "x"),
        ("a&&s", "hi"),
        ("金币+5", "15"),
        ("s", "hi"),
        ("{a}{a}", "33"),
        ("untrue", "untrue"),
        ("Hello there!", "Hello there!"),
        ("50%", "50%"),
        ("***", "***"),
        ("Room 2 (east", "Room 2 (east"),
        ("", ""),
        ("false", "false"),
        ("random(a,a)+1", "4"),
    ],
)
def test_assignment(game, value, printed):
    transcript = game.run(*SET_UP, f"setVar:x={value}", ":<{x}>")
    assert (transcript.said, transcript.codes) == ([f"<{printed}>"], [])


@pytest.mark.parametrize(
    ("value", "stored", "code"),
    [
        ("u+1", 1, "unset-variable"),
        ('u+"!"', "u!", "unset-variable"),
        ("Mary-Jane", "Mary-Jane", "unset-variable"),
        ("bg/x.png", "bg/x.png", "unset-variable"),
        ("a+", "a+", "bad-expression"),
        ("(1+", "(1+", "bad-expression"),
        ("2.5*(3+4", "2.5*(3+4", "bad-expression"),
        ("a - 1", 3, "cut-text"),
    ],
)
def test_doubtful_assignment_warns(game, value, stored, code):
    transcript = game.run(*SET_UP, f"setVar:x={value}")
    assert (transcript.end["variables"]["x"], transcript.codes) == (stored, [code])


TRUE = """a a>2 a>=a a!=4 five==5 true==1 ""==0 "10"<"9" s=="hi" s=='hi' !u u!=1 u==null u+1==1
u-1==-1 a>1&&a<5 a>9||s "0" "false" 金币>=10 a%2==1 {a}==3 true 1 a!==five a===3 s+"+"=="hi+"
"""
FALSE = 'u u>0 u<1 u==0 u*1==0 five===5 0/0 "" null false 0 !a s==hi null==0 a<3'


@pytest.mark.parametrize("condition", TRUE.split() + FALSE.split())
def test_condition(game, condition):
    transcript = game.run(*SET_UP, f":yes -when={condition}")
    assert (bool(transcript.said), transcript.codes) == (condition in TRUE.split(), [])


@pytest.mark.parametrize(
    "condition",
    ["1>", "a=3", "(a", "2**3", "random()<2", "__import__('os')", "(" * 999, "1" + "+1" * 999],
)
def test_a_faulty_condition_is_false_and_reported(game, condition):
    transcript = game.run(*SET_UP, f":yes -when={condition}", ":after")
    assert (transcript.said, transcript.codes) == (["after"], ["bad-expression"])


def rolls(game, expression, seed=0):
    lines = [f"setVar:x={expression}", ":{x}"] * 60
    return [float(text) for text in game.run(*lines, seed=seed).said]


def test_random(game):
    assert set(rolls(game, "random(1,3)")) == set(rolls(game, "random(3,1)")) == {1, 2, 3}
    assert set(rolls(game, "random(2)")) == {0, 1, 2}
    for expression in ("random()", "random(0,1,true)", "random(0.5,1)"):
        numbers = rolls(game, expression)
        assert len(set(numbers)) == 60
        assert all(0 <= number < 1 for number in numbers)


def test_the_seed_decides(game):
    assert rolls(game, "random()", 1) == rolls(game, "random()", 1) != rolls(game, "random()", 2)
