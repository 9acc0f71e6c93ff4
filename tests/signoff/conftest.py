import pytest

from tests.signoff.floor import hold_test, require, sign


@pytest.fixture
def ana(visit):
    return visit("ana")


@pytest.fixture
def carmen(visit):
    return visit("carmen")


@pytest.fixture
def raul(visit):
    return visit("raul")


@pytest.fixture
def certificate(raul, carmen):
    """Ana's, signed on 7 January 2030 with every requirement met."""
    require(raul)
    hold_test(carmen)
    return sign(carmen)
