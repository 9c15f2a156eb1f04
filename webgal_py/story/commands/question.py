"""`getUserInput`, and the player's answer to it."""

from webgal_py.diagnostics import GameError, quoted, warning
from webgal_py.script.declarations import Flow, Meaning
from webgal_py.script.input_rule import RuleError, accepts
from webgal_py.script.typed_text import protect
from webgal_py.story.commands.command import Command, defaults, texts
from webgal_py.story.scope import assigned
from webgal_py.story.state import Question, State
from webgal_py.story.step import Line, Step

_ARGUMENTS = defaults(Meaning.TEXT, title="Please Input", buttonText="OK", ruleButtonText="OK")
_ARGUMENTS |= texts("ruleText", meaning=Meaning.TEXT) | texts("defaultValue", "rule", "ruleFlag")
# The fields of a `Question` that the player reads, and their arguments.
QUESTION_TEXTS = {
    "title": "title",
    "button": "buttonText",
    "refusal": "ruleText",
    "refusal_button": "ruleButtonText",
}


@Command("getUserInput", Flow.INPUT, _ARGUMENTS, Meaning.VARIABLE)
def get_user_input(state: State, line: Line) -> Step:
    if not line.content:
        hint = 'write it like this: "getUserInput:name;"'
        raise GameError(warning("bad-expression", "getUserInput needs a variable's name", hint))
    question = Question(
        line.content,
        default=line.text("defaultValue"),
        rule=line.text("rule"),
        rule_flags=line.text("ruleFlag"),
        origin=line.origin,
        values=line.values,
        **{name: line.text(key) for name, key in QUESTION_TEXTS.items()},
    )
    return Step(state._replace(question=question))


def reply(state: State, question: Question, text: str | None) -> Step:
    """Store the answer. If the rule refuses it the question stays open. None takes the default."""
    step = Step(state)
    try:
        if (
            text is not None
            and question.rule
            and not accepts(question.rule, question.rule_flags, text)
        ):
            return step
    except RuleError as error:
        message = f"the rule {quoted(question.rule)} is ignored: {error}"
        problem = warning("bad-rule", message, "write a simple regular expression: ^.{1,8}$")
        step = step.cue(problem.at(*question.origin))
    variables = assigned(
        state.variables, question.variable, protect(text or question.default or " ")
    )
    return Step(state._replace(question=None, variables=variables), step.cues)
