from bot.workers import searches
from engine.coaching import Grade
from engine.search import grading
from engine.seeds import deal_table
from engine.variants import SPIDERETTE


def test_grades_cover_the_deals_and_a_proven_deal_has_the_grade_asked_for():
    seeds = [f"seed:grade {n}" for n in range(30)]
    grades = [grading.grade(deal_table(SPIDERETTE, 2, seed)) for seed in seeds]
    assert min(map(grades.count, Grade)) >= 4
    for grade in Grade:
        assert grades[seeds.index(searches.prove(SPIDERETTE, 2, seeds, 0, grade).seed)] is grade
