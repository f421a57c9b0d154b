"""Show the GM, with two phones."""

from tableside.core.model.characters import Character
from tableside.core.play import guests
from tests.storage.samples import read
from tests.support.chromium import until


def test_a_guests_link_fills_a_row_once(phone, new_phone):
    phone.open("#characters").tap("Builder").tap(phone("#cast button")).tap("Show the GM")
    phone("#code svg").wait_for()
    link = str(guests.link_for(*read(phone.export()).every(Character)))
    for gm in (new_phone().start(link), new_phone().start().open(link)):
        gm.says("Builder is on the board")
        assert gm("#board li").get_attribute("data-hp") == "19"
        until(gm.page, "location.hash.startsWith('#board')")
        gm.tap("Undo").reload()
        assert gm("#board li").count() == 0
