import pytest

from tests.signoff.floor import hold_test, require, sign


@pytest.fixture
def certificate(raul, carmen):
    """Ana's, signed on 7 January 2030 with every requirement met."""
    require(raul)
    hold_test(carmen)
    return sign(carmen)
