"""The optional rule of black magic: a kingdom's mages, and the great spells that they find."""
