"""What the random runs open and type."""

LINKS = (
    "#check",
    "#check",
    "#pool",
    "#pool",
    "#characters",
    "#characters",
    "#log",
    "#menu",
    "#gm",
    "#ask",
    "#import",
    "#share",
    "#opposed?pool=5&against=4",
    "#extended",
    "#countdown?pool=3&speed=fast",
    "#check?skill=crafting&mode=impaired&dice=3,10,4",
    "#check?points=99",
    "#pool?attribute=10&skill=6&luck=2&attack=1&target=18&damage=3d6",
    "#pool?attribute=99d6&cap=none",
    "#damage?pool=4&bonus=2",
    "#call?skill=mining&banes=1",
    "#call?game=pool&uses=agi&trained=Bows&target=16",
    "#call?game=pool&attack=1&ties=fail",
)
TYPED = ("0", "1", "1", "2", "2", "3", "3", "6", "12", "-1", "", "3d6", "<b>Zoë</b>")
