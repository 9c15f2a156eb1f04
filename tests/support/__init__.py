"""What the tests share: games on disk, players to drive, and files of our own making."""
