"""Seats players, plays rounds and whole games through a referee, and counts the losses.

It knows no game. A player is a function from what their seat can see to a mix of moves.
"""
