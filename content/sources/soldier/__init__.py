"""A soldier in fatigues and a plate vest, with a helmet that comes off."""
