"""An invented class to try Stepmend on. Its work is corrected like any other."""
