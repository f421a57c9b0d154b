"""Every screen and panel of both games, reached as a player reaches them."""

from tableside.games.colonist import plugin
from tests.games.woin.texts import LURKER, ROOK
from tests.log.helpers import surveyed
from tests.support.cases import DATA
from tests.support.player import Player
from tests.support.tables import archer, colonist, editing, monster, playing

BACKUP = (DATA / "backup-v1.json").read_text("utf-8")
LINKS = (
    "#check?skill=shooting&mode=impaired&edges=1&dice=4,10,7&push=1",
    "#check?skill=melee&weapon=6&armor=2&hp=9&dice=9,9",
    "#check?points=99",
    "#pool?attribute=3&luck=1&target=30&dice=2,3,6,6,1",
    "#call?game=pool&uses=agi&trained=Bows",
    "#opposed?pool=1&against=1&dice=3,3",
)
OTHER_ROLLS = (
    *("#dice?roll=d4%2Bd6%2Bd8%2Bd10%2Bd12%2Bd20", "#damage?luck=1&soak=2", "#opposed?wins=3"),
    *(
        f"#group?pools={','.join(['12'] * 20)}",
        "#extended",
        "#countdown",
        "#initiative?pools=3,4",
        "#rest",
    ),
    *("#first", "#injury", "#medicine"),
)


def colonists():
    names = ("Marla", "Sana", "Brick", "Odo", "Wren")
    return playing(*(plugin.sample().but(name=name) for name in names))


def armed(player):
    return player.tap("Shooting").pick("Weapon", "Bolt-action rifle").pick("Victim", "Pirate")


def status(player):
    return player.use(player.screen.by_id("counters"))


def keyed(player, number):
    for digit in str(number):
        player.tap(digit, within="panel")
    return player


def raid():
    """Five colonists meet three gunners."""
    player = colonists().open("#characters").pick("Add enemies", "Pirate Gunner").tap("× 3")
    yield "enemies arrive", armed(player)
    yield "who goes first", player.tap("Initiative", 7)
    yield "an attack", player.roll(3, 10)
    yield "a Push", player.tap("Push", 1)
    yield "a Panic Check", player.tap("Panic", 5)
    yield "a Triumph", player.type("Edges", 2).roll(10, 10)
    yield "an injury", player.tap("Injury", 4)
    yield "a gunner downed", player.roll(10, 1)
    yield "a gunner's attack", player.choose("Pirate Gunner 3").pick("Victim", "Wren").roll(6, 6)
    yield "a refused number", player.type("Banes", "many")
    player.type("Banes", 0).choose("Marla").open("#call?game=check&skill=shooting&banes=1")
    yield "a call", player
    yield "a call answered", player.roll(5, 5)


def fight():
    """Three archers meet five ghouls."""
    defenses = {"melee": 12, "ranged": 10}
    ghouls = (monster(f"Ghoul {n}", health=14, soak=1, defenses=defenses) for n in range(1, 6))
    player = playing(archer("Kara"), archer("Bron"), archer("Mira"), *ghouls)
    yield "initiative", player.open("#countdown").tap("Keep").open("#pool").tap("Initiative")
    player.choose("Kara").pick("Target", "Ghoul 1").type("LUC", 1)
    yield "a critical hit", player.roll(6, 6, 6, 2, 2, 6, 3)
    yield "damage", player.tap("Damage", 6, 5, 4)
    yield "a countdown's turn", player.tap("Countdown")
    player.choose("Ghoul 5").pick("Target", "Kara").roll(6, 6, 6, 6, 5, 5, 5)
    yield "a ghoul's hit", player
    yield (
        "a pool of her own",
        player.choose("Kara").tap("Other", within="checks").pick("Target", "Opposed check").roll(),
    )


def _adventure():
    player = playing(archer("Kara"), monster("Ogre"), archer("Bron", attributes={}))
    yield "a pool sheet to read", player.tap("Kara", within="cast")
    yield "a skill from the sheet", player.tap("Stealth")
    yield "a named check's More", player.tap("Longbow").tap("More")
    yield "chart", player.tap("Chart")
    yield "any target", player.tap("Close").pick("Target", "Another")
    yield "a victim's numbers", player.tap("Close").pick("Target", "Ogre")
    yield "adjusting damage", player.type("HEALTH", 9).tap("Close").roll().tap("Adjust")
    yield "an adventurer's status", status(player)
    yield "turn order", player.open("#board").tap("Turn order")
    player.open("#pool")
    keyed(player.choose("Bron").tap("Hit points of Bron"), 30).tap("Take damage")
    yield "dying", player.tap("Death countdown")
    yield "a chase", player.tap("Close").choose("Kara").pick("Target", "New chase").tap("Edit")
    yield "a group", player.tap("Close").pick("Target", "Group check").tap("1 member")
    yield "a group's called totals", player.tap("Totals called out")
    yield "countdowns", player.open("#countdown").tap("Keep").tap("New")
    yield "a countdown to pick", player.open("#pool").tap("Countdowns")
    yield "an adventurer's sheet", editing(player, "Kara")
    yield "sending a copy", player.tap("Send a copy")
    yield "a monster's sheet", editing(player, "Ogre")
    yield "pasting", player.open("#paste")
    yield "a pasted character", player.hand_in(ROOK + LURKER, "Open what I pasted")
    alone = status(playing(archer("Kara")).roll()).hand_in("Burning", "Add")
    yield "a condition's effect", alone.pick("Damage each", 3).pick("Lasts", "For 2 turns")
    yield "my turn", alone.tap("Close").tap("My turn")
    yield "burning and dying", keyed(alone.tap("Hit points of Kara"), 32).tap("Take damage")


def _newcomer():
    for game in ("check", "pool"):
        player = Player(f"#{game}")
        yield f"{game}: first sight", player
        yield f"{game}: first roll", player.roll()
        yield f"{game}: fixing", player.tap("Fix")
        yield f"{game}: more", player.tap("Cancel").tap("More")
        yield f"{game}: real dice", player.tap("Close").tap("Real dice").roll()
        for page in ("#menu", "#characters", "#ask"):
            yield f"{game}: {page}", player.open(page)
        topics = [each.name for each in player.open("#gm").controls if each.get("aria-expanded")]
        for topic in topics:
            yield f"{game}: {topic}", player.tap(topic)
    yield "a total", Player("#pool").tap("Real dice").roll().tap("Just the total")
    yield "plain dice", Player().tap("Other dice")
    for link in LINKS:
        yield link, Player(link)
    for link in OTHER_ROLLS:
        yield link, Player(link).roll()


def _colony():
    player = colonists()
    yield "no colony", player.open("#colony")
    yield "colony", player.tap("Keep a colony").pick("Add a project", "My own: Construction")
    yield "work", player.open("#check").tap("Construction").roll(7, 1)
    yield "a Twist", player.tap("Twist")
    yield "spending Inspiration", player.tap("Reroll")
    yield "the skills unfolded", colonists().tap("Melee").tap("Other skill")
    yield "missed Meals", colonists().tap("Marla", within="cast").tap("End the day")
    yield "a result's options", player.tap("Share, undo")
    yield "a colonist's status", status(player)
    yield "an era's levels", player.open("#colony").pick("Add a project", "Medieval")
    player.pick("Add a project", "My own: Construction")
    yield "a tier that fits two projects", player.tap("Construction: Success")
    editing(player, "Marla").pick("Add a weapon", "Revolver").tap("Add a modifier")
    yield "a colonist's sheet", player
    yield "how many enemies", player.open("#characters").pick("Add enemies", "Pirate Gunner")
    yield "an enemy's sheet", editing(player.tap("× 2"), "Pirate Gunner 1")
    yield "a deleted character", player.tap("Delete")
    yield "what can be restored", player.open("#removed")
    yield "Stress for several", player.open("#scene").tap("Stress").tap("Sana", within="panel")
    yield "log", player.open("#log").tap("Share or undo")
    yield "a search under way", player.open("#log?q=marla")
    for keys in ("q=marla", "view=summary", "view=luck", "view=remove&day=2199-01-01"):
        yield f"log: {keys}", surveyed(player.open(f"#log?{keys}"))
    yield "removing for good", player.tap("Remove 1 character")


def colonist_board():
    """A GM has four players on other phones, and four gunners."""
    player = Player("#board")
    yield "an empty board", player
    player.hand_in("Ada, Bo, Cy, Di", "Add")
    player.open("#characters").pick("Add enemies", "Pirate Gunner").tap("× 4")
    yield "a raid's board", player.tap("Dismiss").tap("Board")
    yield "a called hit", keyed(player.tap("Hit points of Pirate Gunner 2"), 12).tap("Triumph")
    yield "a called Triumph", player.tap("Take damage", 4)
    keyed(player.tap("Hit points of Pirate Gunner 3"), 30).tap("Take damage")
    yield "a hit on several", keyed(player.tap("Hit several").tap("Gunner 1", within="victims"), 5)
    player.tap("Close")
    yield "a round's end", player.tap("Has acted: Ada").tap("End the round")
    yield "a guest's status", player.tap("Ada", within="board")
    player.tap("Close")
    yield "a wounded gunner", player.tap("Pirate Gunner 2", within="board")
    yield "a gunner's status", status(player)
    player.tap("Close").pick("Victim", "Pirate Gunner 4").roll(6, 6)
    yield "fixing an attack", player.tap("Fix")


def pool_board():
    """A GM has four players on other phones, and four ghouls."""
    defenses = {"melee": 12, "ranged": 10}
    ghouls = (monster(f"Ghoul {n}", health=14, soak=1, defenses=defenses) for n in range(1, 5))
    player = playing(*ghouls).open("#board").hand_in("Ada, Bo, Cy, Di", "Add")
    yield "a fight's board", player
    yield "called initiative", keyed(player.tap("Called initiative"), 19)
    for total in (12, 9, 15):
        keyed(player.tap("Next"), total)
    yield "the first turn", player.tap("Done").tap("Initiative").open("#board")
    yield "called damage", keyed(player.tap("Hit points of Ghoul 2"), 9)
    yield "unknown hit points", player.tap("Hit points of Ada")
    status(player.tap("Close").tap("Ghoul 1", within="board"))
    yield "a new condition", player.hand_in("Burning", "Add")
    yield "a burning ghoul", status(player.tap("Close"))
    player.tap("Close").pick("Target", "Ghoul 2").roll(6, 6, 6, 6, 5, 5, 5)
    yield "a critical's condition", player.tap("Condition")
    yield "a called total", player.tap("Close").pick("Target", "Opposed check").tap("Their total")


def _own_phone():
    player = Player("#characters").tap("Hunter")
    yield "one colonist", player.tap("Shooting")
    yield "a hit to call out", player.roll(9, 9)
    yield "their own hit points", keyed(player.tap("Hit points"), 7)
    yield "a hit taken", player.tap("Take damage")
    yield "fixing a hit", player.tap("Fix")
    status(player.tap("Close")).pick("Add a condition", "Bleeding")
    yield "bleeding", player
    yield "a wound to lift", status(player)
    yield "tending", player.tap("Close").tap("Medical")


def _crowd():
    ada = colonist("Ada", skills={"melee": 30}, attributes={"vigor": 5}, panic=1)
    player = playing(ada, colonist("Bo", dead=1), colonist("Raider", enemy=True))
    player.tap("Melee").pick("Victim", "Raider").type("Edges", 1)
    yield "more to do than the row holds", player.roll(8, 1)
    player = Player()
    for _ in range(5):
        player.open("#characters").pick("Add enemies", "Pirate Gunner").tap("× 12")
    yield "sixty in play", player.tap("Dismiss")
    yield "a board of sixty", player.tap("Board")


def _real_dice():
    for die in ("d4", "d6", "d8", "d10", "d12", "d20", "d100"):
        player = playing(colonist("Ada")).tap("Real dice").tap("Other dice")
        yield f"a real {die}", player.tap(die)
    yield "a pad with a message", player.roll()


def _moving():
    player = Player()
    player.app = player.app._replace(device=player.app.device._replace(can_draw_codes=True))
    for page in ("#about", "#share", "#import"):
        yield page, player.open(page)
    yield "the scanner", player.open("#scan")
    yield "the scanner, looking", player.tap("Scan a code")
    tab = Player()
    tab.app = tab.app._replace(device=tab.app.device._replace(should_install=True))
    yield "a call in an iPhone's tab", tab.open("#call?game=check&skill=shooting&banes=1")
    yield "a call's code", player.open("#ask").tap("Show the QR code")
    player.paste(BACKUP).accept_import()
    yield "an import", player.paste(BACKUP.replace('"stress":1', '"stress":3'))


def stops(*tours):
    """The state at each stop of these tours, or of all of them, by the stop's name."""
    tours = tours or (
        *(_newcomer, _real_dice, _own_phone, _colony, _adventure, _moving, _crowd),
        *(raid, fight, colonist_board, pool_board),
    )
    return {name: player.app for tour in tours for name, player in tour()}
