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

LURKER = """Chimney lurker
Medium semi-sentient horror (6d6)
STR 6 (3d6) AGI 10 (4d6) END 6 (3d6)
HEALTH 24
MELEE DEFENSE 14; RANGED DEFENSE 18; MENTAL DEFENSE 24 (immune); VITAL DEFENSE 11
SOAK 5 (soot); VULN 2d6 cold
IMMUNE fire, smoke
INITIATIVE 4d6
PERCEPTION 5d6
SPEED 7; CLIMB 7; JUMP 12'/6'
ACTIONS 3
Rake 5d6 (2d6+1 slashing damage)
Ash cloud 6d6 (range 4; the victim is blinded)
Wail 4d6 (3d6 psychic damage; range 5)
Skills jump 3 (2d6), swim 1 (1d6), hiding 6 (3d6)
Drop. It adds +2d6 to an attack from above, and its SOAK is 9 in a flue.
"""

WREN = """[sblock=Wren Okoro]
A cheerful salvage diver
Strength 6 3d6
Agility 3 2d6
PSI 6 3d6

Health: 17
Defenses
- Melee: 11
- Ranged: 14

Attacks:
- Melee: 4d6
- Ranged: 3d6
- PSI: 5d6

Skills: pistols: 6, knives: 3, haggling
Gear: flare pistol (2d6+1 heat), diving knife (2d6), rope
[/sblock]
"""

EXPLOITS = [
    "Pounce. With a move of 30 feet it attacks at 7d6 (4d6+5 damage) against MELEE DEFENSE 12.",
    "Thick hide: while it stands still and does nothing else at all, it has SOAK 10.",
    "Frenzy. Below half HEALTH, STR 21 (6d6), AGI 10 (4d6) and INITIATIVE 9d6 apply.",
    "STR 20 or more is needed to break free, and a failure costs 2d6 HEALTH.",
    "Luck 1 may be spent to add +1d6 to any roll made against VITAL DEFENSE 30.",
    "Health regenerates by 1d6 each round, unless a grade 9 healer says otherwise.",
    "The victim takes 2d6 (3d6 damage if prone) at the start of each turn.",
]
