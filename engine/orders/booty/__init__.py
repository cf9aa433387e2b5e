"""The optional rule of booty: raids for gold and for slaves, and the slaves' labour."""
