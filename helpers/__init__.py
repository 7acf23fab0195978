"""The maths and the widgets of the book *The Answer and the Route*."""
