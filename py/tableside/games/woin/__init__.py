"""What's OLD is NEW at the table."""

from tableside.core.games import Game

GAME = Game(
    key="pool",
    name="What’s OLD is NEW",
    dice="d6 pool",
    sheet="adventurer",
    seat="pool-seat",
    records={
        "adventurer": "games.woin.sheet:Adventurer",
        "pool-seat": "games.woin.seat:PoolSeat",
        "table-rules": "games.woin.table_rules:TableRules",
        "fight": "games.woin.fight:Fight",
        "task": "games.woin.trackers:RunningTask",
        "chase": "games.woin.trackers:RunningChase",
        "countdown": "games.woin.trackers:RunningCountdown",
    },
    kinds={
        "pool": "games.woin.pool_view:POOL",
        "damage": "games.woin.damage:DAMAGE",
        "opposed": "games.woin.contests:OPPOSED",
        "extended": "games.woin.contests:TASK",
        "group": "games.woin.group:GROUP",
        "countdown": "games.woin.countdown:COUNTDOWN",
        "initiative": "games.woin.initiative:INITIATIVE_ROLL",
        "rest": "games.woin.rest:REST",
    },
    parts="games.woin.parts:PARTS",
    pages={"paste": "games.woin.pasting:page"},
)
