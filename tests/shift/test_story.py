from tests.dealers import a_moment
from trainer.files.rulebooks import shipped
from trainer.questions.question import action
from trainer.shift import as_question, marking


def test_a_card_that_was_just_asked_for_is_not_told_as_already_dealt():
    book = shipped("european")

    def a_second_hit(shift, right):
        is_a_hit = right.action.verb == "accept" and getattr(right.event, "word", None) == "hit"
        return is_a_hit and len(shift.table.hand(right.event.seat, right.event.hand).cards) > 2

    shift, _ = a_moment(book, a_second_hit)
    question = as_question.posed(marking.mark(shift, book, action("accept")).shift, book)
    assert question.accepted[0].verb == "deal"
    assert question.story == ()
