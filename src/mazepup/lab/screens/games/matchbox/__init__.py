"""The games that a matchbox machine learns: coins, Hexapawn and MENACE."""
