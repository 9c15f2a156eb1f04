"""What particular systems and libraries need."""
