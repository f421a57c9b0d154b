"""What a tap does: forms, rolls and their steps, the cast, and the way between screens."""
