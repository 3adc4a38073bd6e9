"""What every compiled game shares. It knows no game and no bot."""
