"""The page's requests for the rules and for the tutorial."""

from bot.features.guide.text import LESSONS, lesson_text, rules_sections, tutorial_view
from bot.page.feature import PageFeature
from bot.page.frames import Answer, CardsJson, JsonPart, PageRequest
from bot.page.plans import ActionJson, action_json
from bot.page.session import PageSession
from bot.page.tables import cards_json
from bot.wording.languages import N_, _


class RulesAnswer(Answer):
    sections: list[str]


class RulesRequest(PageRequest):
    answer_type = RulesAnswer


class LessonJson(JsonPart):
    cards: CardsJson
    text: str
    action: ActionJson | None
    """What the player is to do; None in the last."""


class TutorialAnswer(Answer):
    lessons: list[LessonJson]


class TutorialRequest(PageRequest):
    answer_type = TutorialAnswer


async def _rules(_session: PageSession, _request: RulesRequest) -> Answer:
    return RulesAnswer(sections=rules_sections(_("Variants")))


async def _tutorial(_session: PageSession, _request: TutorialRequest) -> Answer:
    actions = [*(action_json(action) for action, _text in LESSONS), None]
    lessons = [
        LessonJson(cards=cards_json(tutorial_view(done)), text=lesson_text(done), action=action)
        for done, action in enumerate(actions)
    ]
    return TutorialAnswer(lessons=lessons)


PAGE = PageFeature(
    requests={RulesRequest: _rules, TutorialRequest: _tutorial},
    phrases={"teachMe": N_("Teach me")},
)
