"""dicecalc snyd ... Each command imports its own answer, so that a plain query loads no other."""
