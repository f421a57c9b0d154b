"""The seeded state machine: random play on two phones, checked against the referee."""
