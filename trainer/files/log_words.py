"""The words of a table log. The first of a name's others is the Spanish that the writer uses."""

import re
from collections.abc import Mapping

from trainer.questions.folding import plain
from trainer.words.language import Language


def _listed(text: str) -> dict[str, tuple[str, ...]]:
    lines = (line.strip().split(": ") for line in text.strip().splitlines())
    return {name: tuple(others.split(", ")) for name, others in lines}


COLUMNS = _listed("""
    round: pase, ronda, jugada, coup
    action: acción, evento, event
    seat: casillero, asiento, puesto, casilla, box
    hand: mano
    who: quién, apostador, backer
    wager: apuesta, postura
    card: carta, naipe
    amount: importe, monto, cantidad
    table: mesa
    dealer: pagador, crupier, croupier
    time: hora, fecha y hora, timestamp
    note: nota, notas, observaciones, comentario, notes
""")
ACTIONS = _listed("""
    min: mínimo, mín, minimum
    max: máximo, máx, maximum
    chip: ficha
    jackpot-stake: postura-del-pozo
    pool: pozo, bote
    shoe: sabot, zapato
    hand-over: entrega
    count: conteo, contar, recuento
    wash: ensalada
    fan: abanico
    fan-up: abanico-descubierto
    shuffle: barajar, baraja, mezclar
    comb: peine
    seated: sentado
    offer-cut: ofrecer-corte
    decline: no-corta
    authorise: autorizar, autoriza, authorize
    cut: corte, cortar, corta
    marker: tarjeta
    burn: quemar, quema
    change-dealer: cambio-de-pagador, relevo, dealer-change
    bet: apuesta, apostar, postura
    spoken-bet: apuesta-de-palabra
    no-consent: sin-consentimiento
    change-bet: cambio-de-apuesta
    absent: ausente
    back: vuelve
    deal: repartir, reparte, reparto, dar, carta
    deal-down: repartir-tapada, tapada, carta-tapada, reparte-tapada, repartir-boca-abajo
    peek: mirar
    reveal: descubrir, descubre, destapar, revelar
    hit: pedir, pide
    stand: plantarse, planta, plantar, se-planta
    double: doblar, dobla
    split: separar, separa, dividir, divide, abrir, abre
    surrender: rendirse, se-rinde, rendición
    even-money: a-la-par
    touch: tocar
    advise: aconsejar
    appeal: apelar
    pay: pagar, paga, pago
    take: cobrar, cobra, cobro, recoger, recoge
    push: empate, empatar, empata
    forfeit: retirar, retira, retiro
    hand-back: devolver
    face-up-card: carta-descubierta
    unseen-card: carta-no-vista
    seen-card: carta-vista
    shoe-runs-out: sabot-agotado
    insurance-missed: seguro-no-ofrecido
    void: pase-nulo, anular
    ruling: decisión, fallo, resolución
    dead: mano-muerta, dead-hand
""")
WAGERS = _listed("""
    hand: mano, main, principal
    insurance: seguro
    jackpot: pozo, sietes, sevens
""")
STAFF = _listed("""
    officer: oficial
    floor-chief: jefe-de-sala
    dealer: pagador, crupier
    management: gerencia
""")
BANK = _listed("bank: banca, banco, dealer, pagador")


def spelling(word: str) -> str:
    return re.sub(r"[\s_\-\u2010-\u2015]+", "", plain(word))


def by_spelling(words: Mapping[str, tuple[str, ...]]) -> dict[str, str]:
    return {spelling(each): name for name, others in words.items() for each in (name, *others)}


def word(lang: Language, known: dict[str, tuple[str, ...]], name: str) -> str:
    """As a log in that language writes it."""
    return known[name][0] if lang.code == "es" else name
