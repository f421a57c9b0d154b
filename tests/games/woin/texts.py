"""Characters as players paste them."""

ROOK = """Rook
A wary human smuggler

Strength 4 2d6
Agility 10 4d6
Endurance 6 3d6
Luck 3 2d6

Health: 20
Initiative: 6d6
Defense
- Melee: 14 (4d6)
- Ranged: 18 (5d6)
- Vital: 11 (3d6)
- Mental: 11 (3d6)

Skills
Piloting 6 (3d6)
Zero-G 1 (1d6)
"""

TALLY = """Name: Tally
Race: Android

Stat totals:
STR: 3 (2d6)
LOG: 10 (4d6)
MAG: 0 (0d6)

Skill totals:
computers: 3 (2d6)
medicine: 1 (1d6)
"""

STALKER = """Marsh stalker
Large semi-sentient beast (6d6)
STR 15 (5d6) AGI 6 (3d6) END 10 (4d6)
HEALTH 30
MELEE DEFENSE 18; RANGED DEFENSE 11; MENTAL DEFENSE 11; VITAL DEFENSE 21
SOAK 5 (hide)
INITIATIVE 4d6
Bite 6d6 (3d6+5 piercing damage)
Claws 5d6 (2d6+5 slashing damage)
Skills: stealth 3 (2d6), tracking 6 (3d6)
"""
