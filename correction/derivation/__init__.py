"""The one structure that every part of the engine works on."""
