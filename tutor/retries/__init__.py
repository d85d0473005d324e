"""Students putting their own mistakes right: their tries, and a fresh question afterwards."""
