import json
import shutil

import pytest

import verwijs
from verwijs.model.folder import SHIPPED
from verwijs.model.genders import Gender
from verwijs.model.runtime import load_model


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(SHIPPED, tmp_path / "model")


def test_the_shipped_model_is_within_its_size():
    assert sum(file.stat().st_size for file in SHIPPED.iterdir()) <= 25_000_000


def test_a_newer_format_asks_for_an_upgrade(copy):
    (copy / "model.json").write_text(json.dumps({"format_version": 3}))
    with pytest.raises(verwijs.VerwijsError, match="Upgrade verwijs"):
        verwijs.check("", model=copy)


@pytest.mark.parametrize("name", sorted({f.name for f in SHIPPED.iterdir()} - {"weights.pt"}))
def test_a_damaged_file_is_a_clear_error(copy, name):
    (copy / name).write_bytes(b"kapot")
    with pytest.raises(verwijs.VerwijsError, match="model folder"):
        verwijs.check("", model=copy)


@pytest.mark.parametrize(
    ("noun", "gender"),
    [
        ("tafel", Gender.DE),
        ("tuinkabouterhuis", Gender.HET),
        ("schandvlek", Gender.DE),
        ("huisagenda", Gender.DE),
        ("startuur", Gender.HET),
        ("pad", Gender.DE | Gender.HET),
        ("flurpje", Gender.HET),
        ("flurpjes", Gender.PLURAL),
        ("deksel", Gender.DE | Gender.HET),
    ],
)
def test_genders(noun, gender):
    assert load_model().genders.look_up(noun).gender == gender
