"""Mid-tones, which show on light and dark pages. Black and white follow the theme."""

BLUE, ORANGE, GREEN, PURPLE = "#2b7fd4", "#d9690f", "#1d9a6c", "#a063d8"
GREY, INK, PAPER = "#8a8f98", "black", "white"
