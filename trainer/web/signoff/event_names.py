"""Every kind of entry in the history, under the topic by which it is filtered."""

from trainer.words.language import later

_SIGN_OFFS = {
    "signed": later("Signed off"),
    "signed-override": later("Signed off with an override"),
    "revoked": later("Certification revoked"),
    "table-test": later("Table test"),
}
_CLASSES = {
    "attendance-corrected": later("Attendance corrected"),
    "check-struck": later("Hands-on result struck out"),
}
_REGRADES = {
    "exam-regraded": later("Exam regraded"),
    "regrade": later("Mark changed by a regrade"),
}
_EXAMS = {
    "exam-published": later("Exam published"),
    "exam-withdrawn": later("Exam withdrawn"),
    "exam-pause": later("Exam clock stopped"),
    "exam-resume": later("Exam clock restarted"),
    "exam-extend": later("Extra time granted"),
    "exam-reopen": later("Exam reopened"),
    "exam-another": later("Another attempt granted"),
    "late-accepted": later("Late answers counted"),
    "late-declined": later("Late answers turned down"),
}
_RULES = {
    "rules": later("House rules published"),
    "requirements": later("Sign-off requirements changed"),
}
_PEOPLE = {
    "roles": later("Roles changed"),
    "deactivated": later("Account deactivated"),
    "reactivated": later("Account reactivated"),
    "erased": later("Identity erased"),
    "exported": later("Personal data exported"),
    "reset-slip": later("Slip issued to reset a password"),
    "reset-link": later("Link issued to reset a password"),
    "recovered": later("Admin's access recovered by a command on the server"),
    "app-added": later("Authenticator app set up"),
    "app-removed": later("Authenticator app removed"),
    "app-reset": later("Authenticator app reset"),
    "app-required": later("Authenticator app required of all staff"),
    "app-optional": later("Authenticator app made optional"),
    "backup-downloaded": later("Backup downloaded"),
    "backups-cleared": later("Backups that held erased people deleted"),
    "supervisor-added": later("Made a supervisor of a group"),
    "supervisor-removed": later("No longer a supervisor of a group"),
}
_ASSIGNMENTS = {
    "assigned": later("Assignment given"),
    "assignment-changed": later("Assignment changed"),
    "assignment-cancelled": later("Assignment cancelled"),
    "assignment-extended": later("More time granted for an assignment"),
    "course-assigned": later("Course assigned"),
    "course-changed": later("Course changed"),
}
_CONTENT = {
    "situation-made": later("Situation created"),
    "situation-retired": later("Situation retired"),
    "situation-restored": later("Situation restored"),
    "questions-imported": later("Questions imported"),
    "questions-retired": later("Questions retired"),
    "questions-restored": later("Questions restored"),
}
_AUDITS = {
    "finding-confirmed": later("Finding confirmed"),
    "finding-dismissed": later("Finding dismissed"),
    "audit-matched": later("Named as an audit's dealer"),
    "audit-unmatched": later("No longer named as an audit's dealer"),
    "audit-removed": later("Audit removed"),
}
TOPICS = {
    "sign-offs": (later("Sign-offs and table tests"), _SIGN_OFFS),
    "overrides": (later("Overrides"), {"signed-override": _SIGN_OFFS["signed-override"]}),
    "classes": (later("Corrections to class sheets"), _CLASSES),
    "regrades": (later("Regrades"), _REGRADES),
    "exams": (later("Exams"), _EXAMS),
    "rules": (later("Rule changes"), _RULES),
    "people": (later("Roles, accounts and groups"), _PEOPLE),
    "assignments": (later("Assignments"), _ASSIGNMENTS),
    "audits": (later("Audits"), _AUDITS),
    "content": (later("Situations and questions"), _CONTENT),
}
# The parts of a house's requirements.
CHANGED = {
    "skills_excused": later("Skills"),
    "exam_ids": later("Exams"),
    "hours": later("Practice hours"),
    "felt_hours": later("Hours on real felt"),
    "checks": later("Hands-on checks"),
    "checklist": later("Table test"),
    "months": later("Months that a certification lasts"),
}
