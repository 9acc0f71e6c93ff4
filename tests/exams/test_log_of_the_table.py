from tests.exams.desk import Sitter, publish


def test_an_exams_table_has_a_log_only_for_those_who_may_see_its_answers(raul, ana, carmen):
    exam = publish(raul, ["audition:"], reveal="never")
    sitter = Sitter(ana)
    log = f"/table/{sitter.attempt.rounds_id}/log"
    while sitter.shift.round == 1 and not sitter.shift.over:
        sitter.step()
    assert [each.get(log).status_code for each in (ana, carmen)] == [303, 404]  # back to the paper
    sitter.hand_in()
    assert [each.get(log).status_code for each in (ana, carmen)] == [404, 200]
    raul.post(f"{exam.url}/withdraw")
    raul.post(f"{exam.url}/release")
    assert ",deal," in ana.get(log).text
    assert log in ana.get(f"/sittings/{sitter.attempt.rounds_id}/record/1").text
