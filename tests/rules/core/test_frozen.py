"""Our `frozen` behaves as `attrs.frozen` does, or refuses the class."""

import attrs
import pytest

from fracas.rules.core.basics.frozen import frozen


@pytest.mark.parametrize("decorator", [frozen, attrs.frozen])
def test_a_class_is_compared_hashed_and_shown_by_its_fields(decorator):
    @decorator
    class Point:
        x: int
        name: str

    assert Point(1, "a") == Point(1, "a")
    assert Point(1, "a") != Point(2, "a")
    assert hash(Point(1, "a")) == hash(Point(1, "a"))
    assert repr(Point(1, "a")) == "Point(x=1, name='a')"


@pytest.mark.parametrize("option", [{"eq": False}, {"eq": abs}, {"hash": False}, {"repr": False}])
def test_a_field_option_that_would_be_ignored_is_refused(option):
    class Point:
        x: int = attrs.field(**option)

    with pytest.raises(TypeError, match="in its own way"):
        frozen(Point)


def test_a_method_that_would_be_overwritten_is_refused():
    class Point:
        def __repr__(self):
            return "a point"

    with pytest.raises(TypeError, match="in its own way"):
        frozen(Point)
