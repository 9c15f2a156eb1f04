"""What runs inside the measured processes. Each prints its findings as one line of JSON."""
