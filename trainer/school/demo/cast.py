"""The simulated casino's people and groups. Trainees are `trainee1` and so on, in this order."""

from typing import NamedTuple

from trainer.store.people import Role

STAFF = (
    ("supervisor", "Carmen Olivera", Role.SUPERVISOR),
    ("pit-boss", "Raúl Techera", Role.PIT_BOSS),
    ("admin", "Inés Bravo", Role.ADMIN),
)
OTHER_SUPERVISOR = "supervisor2", "Héctor Cabrera", Role.SUPERVISOR


class Group(NamedTuple):
    name: str
    house: str
    supervisor: str


MORNINGS = Group("Turno de mañana", "progressive", "supervisor")
EUROPEAN = Group("Curso de mesa europea", "european", "supervisor")
NIGHTS = Group("Turno de noche", "double-eleven", "supervisor2")
GROUPS = MORNINGS, EUROPEAN, NIGHTS


class Trainee(NamedTuple):
    name: str
    group: Group
    sittings: int  # of the coach's, one a day
    over_days: int
    slips: float
    believes: dict[str, object] | None = None  # settings in place of the house's
    drills: tuple[str, ...] = ()  # done on their latest days, one a day
    auditions: bool = False
    idle_days: int = 0  # since they last practised
    has_left: bool = False


_SOFT_17: dict[str, object] = {"bank_draws_soft_17": True}
_SPLIT_21: dict[str, object] = {"split_ace_21": "blackjack", "split_ten_21": "blackjack"}
_ACES_DRAW: dict[str, object] = {"split_aces_one_card": False}

TRAINEES = (
    Trainee("Lucía Ferreira", MORNINGS, 12, 21, 0.04, _SOFT_17, ("ace-table", "bank") * 2, True),
    Trainee("Mateo Silva", MORNINGS, 20, 27, 0.005, auditions=True),
    Trainee("Valentina Rocha", MORNINGS, 5, 18, 0.06, _SPLIT_21, ("results", "payouts") * 4),
    Trainee("Tomás Ibáñez", EUROPEAN, 5, 16, 0.06, _ACES_DRAW, ("requests",) * 5),
    Trainee("Amara Okafor", MORNINGS, 4, 15, 0.08),
    Trainee("Joaquín Peña", MORNINGS, 3, 14, 0.35),
    Trainee("Noelia Duarte", MORNINGS, 0, 0, 0),
    Trainee("Camila Suárez", MORNINGS, 9, 24, 0.01),
    Trainee("Bruno Acosta", MORNINGS, 3, 17, 0.08, {"ties": "take"}, ("results",) * 3),
    Trainee("Florencia Méndez", MORNINGS, 3, 19, 0.05, {"blackjack_pays": "6:5"}, ("payouts",) * 2),
    Trainee("Diego Núñez", MORNINGS, 2, 10, 0.22, idle_days=9),
    Trainee("Martina Correa", MORNINGS, 3, 16, 0.03),
    Trainee("Santiago Viera", MORNINGS, 2, 13, 0.14, idle_days=2),
    Trainee("Wei Chen", MORNINGS, 3, 20, 0.02),
    Trainee("Rodrigo Laborde", MORNINGS, 2, 6, 0.3, idle_days=19, has_left=True),
    Trainee("Paula Etcheverry", EUROPEAN, 9, 22, 0.01),
    Trainee("Andrés Molina", EUROPEAN, 2, 15, 0.07, {"bank_draws_to": 15}, ("bank",) * 3),
    Trainee("Irene Castaño", EUROPEAN, 3, 17, 0.04),
    Trainee("Samir Haddad", EUROPEAN, 2, 14, 0.28),
    Trainee("Julieta Barrios", EUROPEAN, 2, 12, 0.1, idle_days=4),
    Trainee("Emiliano Sosa", EUROPEAN, 2, 16, 0.12),
    Trainee("Grace Mensah", EUROPEAN, 2, 15, 0.03),
    Trainee("Nicolás Pereyra", EUROPEAN, 1, 1, 0.18, idle_days=12),
    Trainee("Agustina Lemos", NIGHTS, 3, 18, 0.02),
    Trainee("Federico Ramos", NIGHTS, 2, 14, 0.06, {"blackjack_pays": "1:1"}, ("payouts",) * 2),
    Trainee("Carolina Ortiz", NIGHTS, 2, 15, 0.09),
    Trainee("Ignacio Vidal", NIGHTS, 2, 11, 0.25, idle_days=3),
    Trainee("Milagros Paz", NIGHTS, 2, 16, 0.05),
    Trainee("Oleksandr Koval", NIGHTS, 2, 14, 0.12),
    Trainee("Renata Figueroa", NIGHTS, 2, 13, 0.07),
)
