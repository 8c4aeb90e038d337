"""How things are drawn: colours, type, vector art and the painter."""
